package command

// These tests are about what audit shows of the days to come, and about the filters.

import (
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
)

func TestAuditShowsTheRulesThatAStageWillFailWithin30Days(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", `contact: Us
enforce:
  - {rule: "soon", from: 2027-03-31}
  - {rule: later, from: 2027-04-01}
  - now
baseline:
  - {rule: soon@spared, stack: shop, reason: Old, expires: 2027-04-01}
  - {rule: [soon@brief, now], stack: shop, reason: Old, expires: 2027-03-09}`)
	f.plan(setting(in("shop"), policy.IgnoreWarnings, "ignore_warnings", "*@ignored"), "p.yaml", "warning soon@a", "warning soon@ignored",
		"warning soon@spared", "warning soon@brief", "false soon@b", "late soon@c", "error soon@fails", "warning later", "warning now")
	f.run("audit --policy p.yaml --format json report.jsonl").finds("upcoming",
		"upcoming shop soon@a warning Us p.yaml:3 2027-03-31", "upcoming shop soon@ignored ignored Us p.yaml:3 2027-03-31",
		"upcoming shop soon@brief warning Us p.yaml:3 2027-03-31")
	f.run("audit --policy p.yaml report.jsonl").prints("Enforced from 2027-03-31 (contact: Us) shop soon@a p.yaml:3")
	f.run("audit --format json report.jsonl").finds("upcoming")
	f.run("audit --policy p.yaml --on 2027-04-01 --format json report.jsonl").finds("upcoming")
}

func TestAuditShowsAnItemThatSeveralRulesShare(t *testing.T) {
	t.Parallel()
	const central = `{enforce: [a], baseline: [{rule: [a@x, a@y, a@ignored], stack: shop, reason: Old, expires: 2040-01-01}]}`
	f, shop := newSandbox(t), setting(waiving(in("shop"), "b", "never"), policy.IgnoreWarnings, "ignore_warnings", "*@ignored")
	rules := []string{
		"warning a@x", "warning a@ x", "warning a@x", "warning a@y", "false a@y", "late a@y", "warning a@ignored", "warning a@ignored",
		"error b@x", "error b@x", "error b@y", "warning c", "warning c",
	}
	f.plan(shop, central, rules...)
	f.run("audit --format json report.jsonl").finds("shared")
	f.moveReport("plain")
	f.record(succeeds, shop, central, rules...)
	recorded := f.read("report.jsonl")
	f.write("twice", recorded+recorded)
	f.write("cut", recorded[:strings.LastIndex(recorded, `{"time"`)])
	for _, reports := range []string{"report.jsonl", "plain report.jsonl report.jsonl", "twice", "cut cut"} {
		f.run("audit --format json "+reports).finds("shared",
			"shared shop a@x warning 2040-01-01 Old 3", "shared shop a@ignored ignored 2040-01-01 Old 2", "shared shop b@x warning Ours 2")
	}
	f.run("audit report.jsonl --policy", central).prints("Baseline ends 2040-01-01: Old The plan judged 3 rules with this code. shop a@x VALIDATION_POLICY:1")
	f.write("others", strings.ReplaceAll(recorded, "validation_rules", "validation_warnings"))
	f.run("audit --format json others").finds("shared")
	f.record(succeeds, shop, strings.NewReplacer("enforce: [a], ", "", "2040", "2020").Replace(central), "warning a@ignored", "warning a@ignored")
	f.run("audit --format json report.jsonl").finds("shared")
}

func TestAnItemThatIsWrittenAgainWithALaterEndIsUnneededAndGivesNoDeadline(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", `enforce: [a]
waivers:
  - {rule: a@other, stack: shop, reason: Why, expires: 2040-01-01}
baseline:
  - {rule: a@x, stack: shop, reason: First, expires: 2027-01-01}
  - {rule: a@x, stack: shop, reason: Second, expires: 2027-03-09}
  - {rule: a@x, stack: [shop], reason: Third, expires: 2040-01-01}
  - {rule: a@other, stack: shop, reason: List, expires: 2027-03-09}
  - {rule: a@y, stack: [shop, blog], reason: Half, expires: 2027-03-09}
  - {rule: a@y, stack: shop, reason: Later, expires: 2040-01-01}
  - {rule: a@z, stack: "*", reason: Wider, expires: 2027-03-09}
  - {rule: a@z, stack: ["*", "!blog"], reason: Later, expires: 2040-01-01}`)
	f.record(succeeds, in("shop"), "p.yaml", "warning a@x", "warning a@other", "warning a@y", "warning a@z")
	f.record(succeeds, in("blog"), "p.yaml", "warning a@y", "warning a@z")
	f.run("audit --policy p.yaml --format json report.jsonl").finds("unneeded ending ended",
		"unneeded shop a@x 2027-01-01 First p.yaml:5", "unneeded shop a@x 2027-03-09 Second p.yaml:6", "unneeded shop a@y 2027-03-09 Half p.yaml:9",
		"ending shop a@other 2027-03-09 List p.yaml:8", "ending blog a@y 2027-03-09 Half p.yaml:9", "ending * a@z 2027-03-09 Wider p.yaml:11")
	f.run("audit --format json report.jsonl").finds("unneeded ending ended",
		"ending shop a@other 2027-03-09 List", "ending blog a@y 2027-03-09 Half", "ending blog a@z 2027-03-09 Wider")
}

func TestTwoWaiverBlocksAreNoOneList(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, waiving(waiving(waiving(in("shop"), "a", "2027-03-09"), "a", "never"), "b", "2027-03-09"), "", "error a")
	f.run("audit --format json report.jsonl").finds("ending unneeded", "ending shop a 2027-03-09 Ours", "ending shop b 2027-03-09 Ours")
}

func TestAnItemWithNoContactShowsThatOfTheEnforceWhichItHoldsOff(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", `enforce: [{rule: a, stack: "s*", contact: Ann}, {rule: b, contact: Bo, from: 2030-01-01}]
waivers: [{rule: "*@w", stack: "*", reason: Why, expires: 2027-03-09}, {rule: c, stack: shop, reason: Why, expires: 2027-03-09}]
baseline: [{rule: [a@x, b@gone], stack: shop, reason: Old, expires: 2027-03-09}, {rule: a@y, stack: shop, reason: Old, expires: 2027-03-09, contact: Cy}]`)
	f.record(succeeds, in("shop"), "p.yaml", "warning a@x", "warning a@w")
	f.run("audit --policy p.yaml --format json report.jsonl").finds("ending fired",
		"ending * *@w 2027-03-09 Why Ann p.yaml:2", "ending shop c 2027-03-09 Why p.yaml:2", "ending shop a@x 2027-03-09 Old Ann p.yaml:3",
		"ending shop b@gone 2027-03-09 Old Bo p.yaml:3", "ending shop a@y 2027-03-09 Old Cy p.yaml:3",
		"fired shop a@x warning 2027-03-09 Old Ann p.yaml:3", "fired shop a@w warning 2027-03-09 Why Ann p.yaml:2")
	f.run("check --policy p.yaml --on 2027-03-09 --format json report.jsonl").
		finds("fails", "fails shop a@x error 2027-03-09 Old Ann p.yaml:3", "fails shop a@w error 2027-03-09 Why Ann p.yaml:2")
}

func TestAuditOfSomeStacksShowsNothingThatConcernsOnlyOthersOrTakesTheWholeFleet(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", `enforce: [typo, {rule: a, stack: gone}]
waivers:
  - {rule: own, stack: [shop/prod, shop/dev], reason: Why, expires: never}
  - {rule: team, stack: "shop/*", reason: Why, expires: never}
  - {rule: both, stack: [shop/prod, blog/prod], reason: Why, expires: 2027-03-09}
  - {rule: wide, stack: "*/prod", reason: Why, expires: 2027-03-09}
  - {rule: theirs, stack: ["*", "!shop/*"], reason: Why, expires: 2027-03-09}
  - {rule: absent, stack: shop/old, reason: Why, expires: 2027-03-09}`)
	f.record(succeeds, in("shop/prod"), "p.yaml", "warning a")
	f.record(succeeds, in("shop/dev"), "p.yaml", "false a")
	f.record(succeeds, waiving(in("blog/prod"), "b", "2027-03-09"), "p.yaml", "warning a")
	f.record(dies, in("wiki/dev"), "p.yaml")
	const all = "incomplete fired ending unneeded gone unmatched no_stack"
	for _, filter := range []string{"--stack shop/*", "--stack * --stack !blog/* --stack !wiki/*"} {
		f.run("audit --policy p.yaml --format json report.jsonl "+filter).exits(0).omits("blog", "wiki").finds(all,
			"fired shop/prod a warning", "gone shop/prod own Why p.yaml:3", "gone shop/dev own Why p.yaml:3",
			"gone shop/prod both 2027-03-09 Why p.yaml:5", "gone */prod wide 2027-03-09 Why p.yaml:6",
			"gone shop/* team Why p.yaml:4", "ending shop/prod both 2027-03-09 Why p.yaml:5",
			"ending */prod wide 2027-03-09 Why p.yaml:6", "ending shop/old absent 2027-03-09 Why p.yaml:8")
	}
	f.run("audit --format json report.jsonl --stack shop/prod").finds(all,
		"fired shop/prod a warning", "ending shop/prod both 2027-03-09 Why", "ending shop/prod wide 2027-03-09 Why")
	f.run("audit report.jsonl --stack shop/dev --stack wiki/*").prints("In 2 stacks, 0 rules fired", "INCOMPLETE")
}

func TestABaselineCanBeForSomeRulesAndSomeStacks(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", `enforce: ["*"]`)
	f.record(succeeds, in("shop"), "", "warning a@x", "warning b@x", "warning c@x", "warning -")
	f.record(dies, in("blog"), "", "warning a@x")
	f.plan(in(""), "", "warning a@x")
	o := f.run(adopt+" --stack shop --rule a --rule c@* report.jsonl").exits(0).remarks("2 items for 1 stack").omits("b@x", "blog", "LEFT OUT")
	o.prints(`rule: "a@x", stack: "shop"`, `rule: "c@x", stack: "shop"`)
	f.run(adopt + " --stack blog --rule b report.jsonl").exits(2).remarks("matches no rule")
}
