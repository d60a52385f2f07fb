# expect_failures does not see a provider's errors. So this block lets each rule pass and
# records its code, and every run must assert on the codes, or it passes whatever fires.
#
# Keep it for the runs that apply. A rule that fails an apply fails OpenTofu's
# tear-down too, and the test's resources are then left behind.
provider "validation" {
  errors_as_warnings = true
  record_codes       = true
}

run "reversed_sizes_are_an_error" {
  command = plan

  variables {
    min_size = 5
  }

  assert {
    condition     = validation_rules.pool.error_codes == tolist(["size.order"])
    error_message = "size.order should be the only error."
  }
}

run "a_minimum_of_zero_is_a_warning" {
  command = plan

  variables {
    min_size = 0
  }

  assert {
    condition     = validation_rules.pool.triggered_codes == tolist(["size.zero"])
    error_message = "Only size.zero should fire."
  }

  assert {
    condition     = length(validation_rules.pool.error_codes) == 0
    error_message = "size.zero should be a warning."
  }
}

run "a_small_new_subnet_is_an_error_at_apply" {
  module {
    source = "./tests/new-subnet"
  }

  variables {
    addresses = 2
  }

  assert {
    condition     = module.pool.error_codes == tolist(["subnet.room"])
    error_message = "subnet.room should be the only error."
  }
}
