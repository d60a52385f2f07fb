module "buckets" {
  source = "../../../buckets"
  buckets = {
    www    = { public = true, tls = true, logging = true }
    orders = { public = false, tls = false, logging = false }
  }
}
