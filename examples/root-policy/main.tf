# A root sets policy for the modules that it calls, in policy.tf.
#
#   terraform apply                            warns of the rule that is waived for batch
#   terraform plan -var web_spot=true          fails, as the waiver is for batch alone
#   terraform plan -var size=small             fails on the promoted warning
#   terraform plan -var public=true            fails for both calls
#   VALIDATION_ENFORCE='svc.*' terraform plan  fails in spite of the waiver

variable "size" {
  type    = string
  default = null
}

variable "public" {
  type    = bool
  default = false
}

variable "web_spot" {
  type    = bool
  default = false
}

module "batch" {
  source = "./service"
  name   = "batch"
  spot   = true
  public = var.public
}

module "web" {
  source = "./service"
  name   = "web"
  spot   = var.web_spot
  size   = var.size
  public = var.public
}
