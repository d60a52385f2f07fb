variable "public" {
  type    = bool
  default = false
}

module "buckets" {
  source = "../../../buckets"
  buckets = {
    www = { public = var.public, tls = true, logging = false }
  }
}
