variable "tls" {
  type    = bool
  default = false
}

module "buckets" {
  source = "../../../buckets"
  buckets = {
    wiki-uploads = { public = false, tls = var.tls, logging = false }
  }
}
