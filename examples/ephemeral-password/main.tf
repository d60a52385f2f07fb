# An ephemeral password, checked at plan and again at apply, and stored nowhere.
# It needs Terraform 1.10 or OpenTofu 1.11.
#
#   terraform apply -var password=correct-horse-battery  succeeds
#   terraform plan  -var password=hunter2                fails

variable "password" {
  type      = string
  ephemeral = true
}

ephemeral "validation_error" "password" {
  condition = length(var.password) < 16
  summary   = "The password is too short"
  details   = "The policy asks for 16 characters or more."
  code      = "password.length"
}

# This stands in for whatever takes the password. The precondition always holds, and is
# here for its reference to the validator. That makes this resource wait for the validator, and
# keeps OpenTofu 1.12 from skipping the validator at apply, which depends_on would not.
resource "terraform_data" "database" {
  lifecycle {
    precondition {
      condition     = ephemeral.validation_error.password.id != ""
      error_message = "The password was not checked."
    }
  }
}
