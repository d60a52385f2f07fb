module "buckets" {
  source = "../../../buckets"
  buckets = {
    shop-dev-orders = { public = false, tls = true, logging = false }
  }
}
