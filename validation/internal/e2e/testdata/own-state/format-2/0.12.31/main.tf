resource "validation_error" "plain" {
  condition = false
  summary   = "Only a summary"
}

resource "validation_warning" "true_with_everything" {
  condition = true
  summary   = " Text as written "
  details   = "one\r\ntwo"
  code      = "resource.warning"
}

resource "validation_errors" "empty" {}

resource "validation_warnings" "mixed" {
  warning {
    condition = true
    summary   = "With a code"
    code      = "resource.list"
  }
  warning {
    condition = false
    summary   = ""
    details   = ""
  }
}

resource "validation_error" "unstored" {
  store_rules = false
  condition   = false
  summary     = "Not in the state"
}

resource "validation_warnings" "unstored" {
  store_rules = false
  warning {
    condition = true
    summary   = "With a code"
    code      = "resource.unstored"
  }
  warning {
    condition = true
    summary   = "Without one"
  }
}

data "validation_warning" "true_and_stored" {
  store_rules = true
  condition   = true
  summary     = "In the state"
  code        = "data.warning"
}

data "validation_errors" "unstored" {
  store_rules = false
  error {
    condition = false
    summary   = "Not in the state"
  }
}
