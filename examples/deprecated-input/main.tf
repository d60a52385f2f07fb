# A caller silences a module's deprecation, and still sees its other warning.
#
#   terraform apply                    warns about flow logs
#   terraform apply -var 'ignored=[]'  warns about cidr too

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
