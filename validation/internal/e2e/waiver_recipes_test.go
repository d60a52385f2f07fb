package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	publicBucket = "The bucket is public (bucket.public@"
	spotService  = "Spot instances can stop at any time (svc.spot@"
)

// initSubjects calls the manual's two modules with subjects. The bucket www and the
// call batch break a rule, and with more=true so do logs and web.
func (w *workspace) initSubjects() {
	w.t.Helper()
	blocks := blocksUnder(w.t, "codes", "Subjects", "terraform")
	w.module("buckets", blocks[0])
	w.module("service", blocks[1])
	w.init(`
		variable "more" { default = false }
		module "buckets" {
		  source = "./buckets"
		  public = { www = true, logs = var.more }
		}
		module "batch" {
		  source = "./service"
		  name   = "batch"
		  spot   = true
		}
		module "web" {
		  source = "./service"
		  spot   = var.more
		}`)
}

func TestTheRecipeWaivesOneItemAndOneCallUntilItsDate(t *testing.T) {
	scenario(t, func(w *workspace) {
		recipe := blocksUnder(w.t, "waivers", "Waive one item, or one call of a module", "terraform")[0]
		w.initSubjects()
		w.write("policy.tf", endingIn(2, recipe))
		w.apply().succeeds().warns(publicBucket+"www)", spotService+"batch)").says("Reason: The web site, SEC-142")
		w.plan("more=true").failsInAnyOrder(publicBucket+"logs)", spotService+"web)")
		w.write("policy.tf", endingIn(-1, recipe))
		w.plan().failsInAnyOrder(publicBucket+"www)", spotService+"batch)").says("its waiver has ended")
	})
}

func TestTheRecipeKeepsAFleetsWaiversInOneFile(t *testing.T) {
	scenario(t, func(w *workspace) {
		const heading, file = "Keep a fleet's waivers in one file", "../waivers.yaml"
		waivers := blocksUnder(w.t, "waivers", heading, "yaml")[0]
		w.dir = filepath.Join(w.dir, "stack")
		w.write("policy.tf", blocksUnder(w.t, "waivers", heading, "terraform")[0])
		w.write(file, strings.ReplaceAll(endingIn(2, waivers), "\n", "\r\n"))
		w.initSubjects()
		w.apply().succeeds().says("which has no end", "Reason: The web site, SEC-142")
		w.plan("more=true").failsInAnyOrder(publicBucket+"logs)", spotService+"web)")
		w.write(file, endingIn(-1, waivers))
		w.plan().fails(publicBucket + "www)").says("its waiver has ended")
		w.write(file, strings.Replace(waivers, "expires", "expiry", 1))
		w.plan().fails("Unsupported attribute")
		w.write(file, "[]")
		w.plan().failsInAnyOrder(publicBucket+"www)", spotService+"batch)")
	})
}

func TestTheRecipeWaivesOneCallOfAThirdPartyModuleAndStillPromotesInIt(t *testing.T) {
	scenario(t, func(w *workspace) {
		recipe := endingIn(2, onFixture(blocksUnder(w.t, "waivers", "Waive a rule in one call of a third-party module", "terraform")[0]))
		w.module("service", strings.ReplaceAll(exampleSources(w.t, "root-policy")["service/main.tf"], "@${var.name}", "")+`resource "fixture_thing" "server" {}`)
		const other = `
			variable "web_spot" { default = false }
			provider "fixture" {}
			resource "fixture_thing" "network" {}
			module "web" {
			  source = "./service"
			  spot   = var.web_spot
			}`
		const spot = "Spot instances can stop at any time (svc.spot)"
		w.init(recipe + other)
		w.apply().succeeds().warns(spot)
		w.plan("web_spot=true").fails(spot)

		deprecated := strings.Replace(recipe, "spot   = true", "size = \"small\"", 1)
		w.module(".", deprecated+other)
		w.plan().fails("The size input is deprecated (svc.deprecated.size)")
		w.module(".", strings.Replace(deprecated, "\"batch\"\n  promote_warnings = local.promote_warnings", `"batch"`, 1)+other)
		w.plan().succeeds()
	})
}
