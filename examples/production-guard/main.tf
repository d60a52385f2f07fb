# Two variables checked together.
#
#   terraform apply -var experimental=true                              warns
#   terraform plan  -var experimental=true -var environment=production  fails

variable "environment" {
  type    = string
  default = "staging"
}

variable "experimental" {
  type    = bool
  default = false
}

resource "validation_error" "production" {
  condition = var.experimental && var.environment == "production"
  summary   = "The experimental feature is not allowed in production"
  details   = "Set experimental to false, or deploy to staging."
}

resource "validation_warning" "staging" {
  condition = var.experimental && var.environment != "production"
  summary   = "The experimental feature is on"
  details   = "You may try it here, but production will refuse it."
}
