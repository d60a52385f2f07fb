module "buckets" {
  source = "../../../buckets"
  buckets = {
    uploads = { public = false, tls = false, logging = false }
  }
}
