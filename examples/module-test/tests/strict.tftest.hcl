# These inputs should fire nothing. Any rule that is true at plan fails the run, in any validator or child module.
#
# Only plan here. A rule that fails an apply fails OpenTofu's tear-down too.
provider "validation" {
  warnings_as_errors = true
}

run "the_defaults_fire_no_rule" {
  command = plan
}

run "a_pool_of_one_size_may_fill_its_subnet" {
  command = plan

  variables {
    min_size       = 3
    free_addresses = 3
  }
}
