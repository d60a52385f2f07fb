terraform {
  required_providers {
    validation = {
      source = "terraform.local/local/validation"
    }
  }
}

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

data "validation_error" "plain" {
  condition = false
  summary   = "Only a summary"
}

data "validation_warning" "true_with_everything" {
  condition = true
  summary   = " Text as written "
  details   = "one\r\ntwo"
  code      = "data.warning"
}

data "validation_errors" "empty" {}

data "validation_warnings" "mixed" {
  warning {
    condition = true
    summary   = "With a code"
    code      = "data.list"
  }
  warning {
    condition = false
    summary   = ""
    details   = ""
  }
}
