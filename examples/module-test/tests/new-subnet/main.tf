# A caller that creates the subnet in the same run, so that subnet.room is judged at apply.

variable "addresses" {
  type = number
}

# This stands in for a real subnet, so that no other provider is needed.
resource "terraform_data" "subnet" {
  input = var.addresses
}

module "pool" {
  source         = "../.."
  free_addresses = terraform_data.subnet.output
}
