module "buckets" {
  source = "../../../buckets"
  buckets = {
    shop-www    = { public = true, tls = true, logging = true }
    shop-orders = { public = false, tls = true, logging = true }
  }
}
