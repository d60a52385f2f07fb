terraform {
  required_providers {
    validation = {
      source  = "terraform.local/local/validation"
      version = ">= 0.7.0"
    }
  }
}
