module "buckets" {
  source = "../../buckets"
  buckets = {
    uploads = { public = true, logging = true }
  }
}
