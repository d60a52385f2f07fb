variable "tls" {
  type    = bool
  default = false
}

module "buckets" {
  source = "../../../buckets"
  buckets = {
    uploads = { public = false, tls = var.tls, logging = false }
  }
}
