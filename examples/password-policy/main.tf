# A password that is known only at apply, checked without being printed.
#
#   terraform apply                 succeeds
#   terraform plan  -var length=12  succeeds, as the password does not exist yet
#   terraform apply -var length=12  fails

variable "length" {
  type    = number
  default = 24
}

locals {
  # This stands in for random_password, so that no other provider is needed.
  password = substr(sha256(uuid()), 0, var.length)
}

# The password appears only in conditions, which reach the provider as true or false.
resource "validation_rules" "password" {
  error {
    condition = length(local.password) < 16
    summary   = "The password is too short"
    details   = "The policy asks for 16 characters or more."
  }

  error {
    condition = length(regexall("\\s", local.password)) > 0
    summary   = "The password holds white space"
  }
}
