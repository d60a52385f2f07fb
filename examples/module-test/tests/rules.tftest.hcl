# expect_failures does not see a provider's errors, so a run that expects one takes the
# lenient provider and asserts. That shows that the rule fires, but not that it is an error.
# Any other run must keep the strict provider, or it would pass while a rule fires.
# The strict one fails on a warning too.
provider "validation" {
  warnings_as_errors = true
}

provider "validation" {
  alias              = "lenient"
  errors_as_warnings = true
  record_codes       = true
}

run "the_defaults_pass" {
  command = plan
}

run "reversed_sizes_fire_their_rule" {
  command = plan

  # This map replaces all the file's providers. If you add a mock_provider "aws", add
  # aws = aws here too, or this run will use the real cloud.
  providers = {
    validation = validation.lenient
  }

  variables {
    min_size = 5
  }

  assert {
    condition     = module.pool.triggered_codes == tolist(["size.order"])
    error_message = "Only size.order should fire."
  }
}
