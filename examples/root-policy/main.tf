# A root sets policy for the modules that it calls.
#
#   terraform apply                                  warns of the waived rule
#   terraform plan -var size=small                   fails on the promoted warning
#   terraform plan -var public=true                  fails, as only svc.spot is waived
#   VALIDATION_ENFORCE='svc.*' terraform plan        fails, whatever this file says

variable "size" {
  type    = string
  default = null
}

variable "public" {
  type    = bool
  default = false
}

provider "validation" {
  promote_warnings = ["svc.deprecated.*"]
  waive_errors     = ["svc.spot"]
}

module "batch" {
  source = "./service"
  spot   = true
  public = var.public
}

module "web" {
  source = "./service"
  size   = var.size
  public = var.public
}
