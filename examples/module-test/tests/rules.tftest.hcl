# expect_failures does not see a provider's errors, so make them warnings and assert.
provider "validation" {
  errors_as_warnings = true
}

run "the_defaults_pass" {
  command = plan

  assert {
    condition     = !validation_errors.size.triggered
    error_message = "No rule should fire on the defaults."
  }
}

run "reversed_sizes_are_refused" {
  command = plan

  variables {
    min_size = 5
    max_size = 2
  }

  assert {
    condition     = validation_errors.size.triggered
    error_message = "A rule should fire."
  }

  assert {
    condition     = [for rule in validation_errors.size.error : rule.code if rule.condition] == ["size.order"]
    error_message = "Only size.order should fire."
  }
}
