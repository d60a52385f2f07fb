variable "public" {
  type    = bool
  default = false
}

module "buckets" {
  source = "../../../buckets"
  buckets = {
    blog-www = { public = var.public, tls = true, logging = false }
  }
}
