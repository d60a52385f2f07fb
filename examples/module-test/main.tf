# The rules of a child module, tested in tests/rules.tftest.hcl.
#
#   terraform test  (Terraform 1.6 or later, or OpenTofu)

variable "min_size" {
  type    = number
  default = 1
}

variable "max_size" {
  type    = number
  default = 3
}

module "pool" {
  source   = "./pool"
  min_size = var.min_size
  max_size = var.max_size
}
