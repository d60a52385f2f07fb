# A caller silences a module's deprecation, and still sees its other warning.
#
#   terraform apply                    warns about flow logs
#   terraform apply -var 'ignored=[]'  warns about cidr too
#
# Terraform before 0.15 shows no warning at plan. The manual's page on limits has a recipe for it.

variable "ignored" {
  type    = list(string)
  default = ["vpc.*"]
}

provider "validation" {
  ignore_warnings = var.ignored
}

module "vpc" {
  source = "./vpc"
  cidr   = "10.0.0.0/16"
}
