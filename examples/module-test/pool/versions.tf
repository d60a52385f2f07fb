terraform {
  required_providers {
    validation = {
      source = "terraform.local/local/validation"
    }
  }
}
