package command

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func baselineOf(rules ...string) string {
	text := []byte("baseline:\n")
	for _, rule := range rules {
		text = fmt.Appendf(text, "  - {rule: %s, stack: shop, reason: Old, expires: 2040-01-01}\n", rule)
	}
	return string(text)
}

func TestPruneDeletesAnItemOnlyIfAWholeRunShowsItsViolationFixed(t *testing.T) {
	t.Parallel()
	fixed := baselineOf("a@x")
	edited := func(old, with string) string { return strings.Replace(fixed, old, with, 1) }
	whole := func(rules ...string) func(*sandbox) {
		return func(f *sandbox) { f.record(succeeds, in("shop"), "p.yaml", rules...) }
	}
	const noRun = "is missing or proves nothing: shop"
	for name, c := range map[string]struct {
		policy string
		run    func(*sandbox)
		found  string
		note   string
	}{
		"its rule is false":              {fixed, whole("false a@x", "warning a@y"), "pruned", ""},
		"a list of one is one":           {strings.NewReplacer("a@x", "[a@x]", "shop", "[shop]").Replace(fixed), whole("false a@x"), "pruned", ""},
		"its rule is in no plan":         {fixed, whole("false a@y"), "gone", ""},
		"or only may be":                 {fixed, whole("false ?"), "gone", ""},
		"its rule is true":               {fixed, whole("warning a@x"), "", ""},
		"or unknown":                     {fixed, whole("late a@x"), "", ""},
		"a twin is true":                 {fixed, whole("false a@x", "warning a@x"), "", ""},
		"an unknown code may match":      {fixed, whole("false a@x", "warning ?"), "", ""},
		"it is a waiver":                 {edited("baseline", "waivers"), whole("false a@x"), "", ""},
		"its rule has a wildcard":        {edited("a@x", "a@x*"), whole("false a@x"), "", ""},
		"or its stack has":               {edited("shop", "shop*"), whole("false a@x"), "", ""},
		"it has two rules":               {edited("a@x", "[a@x, a@y]"), whole("false a@x", "false a@y"), "", ""},
		"or two stacks":                  {edited("shop", `[shop, "!blog"]`), whole("false a@x"), "", ""},
		"the plan died":                  {fixed, func(f *sandbox) { f.record(dies, in("shop"), "p.yaml", "false a@x") }, "", noRun},
		"or was not recorded":            {fixed, func(f *sandbox) { f.plan(in("shop"), "p.yaml", "false a@x") }, "", "with the record command"},
		"or is of another stack":         {fixed, func(f *sandbox) { f.record(succeeds, in("blog"), "p.yaml", "false a@x") }, "", noRun},
		"the plan did not read the item": {fixed, func(f *sandbox) { f.record(succeeds, in("shop"), "", "false a@x") }, "", "newer than their latest plan: shop"},
		"or read it with another end": {fixed, func(f *sandbox) {
			f.write("old.yaml", edited("2040", "2039"))
			f.record(succeeds, in("shop"), "old.yaml", "false a@x")
		}, "", "newer than their latest plan: shop"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.write("p.yaml", c.policy)
			c.run(f)
			for _, flags := range []string{"--check", "--check --gone --stack *", "", "--gone --stack *"} {
				f.write("p.yaml", c.policy)
				found, want, status := c.found, c.policy, 0
				if found == "gone" && strings.Contains(flags, "--gone") {
					found = "pruned"
				}
				if found == "pruned" && strings.Contains(flags, "--check") {
					status = 1
				} else if found == "pruned" {
					want = "baseline: []\n"
				}
				var rows []string
				if found != "" {
					rows = []string{found + " shop a@x 2040-01-01 Old p.yaml:2"}
				}
				o := f.run("prune --policy p.yaml --format json report.jsonl "+flags).exits(status).finds("pruned gone unneeded", rows...).remarks(c.note)
				o.require(f.read("p.yaml") == want, "with %q the file is\n%s", flags, f.read("p.yaml"))
			}
		})
	}
}

func TestPruneKeepsALinkAndAModeAndLeavesNoOtherFile(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("real/b.yaml", baselineOf("a@x", "a@y"))
	f.write("policy/a.yaml", "contact: Us\nenforce: [a]")
	f.must(os.Chmod(f.path("real/b.yaml"), 0o664))
	f.must(os.Symlink("../real/b.yaml", f.path("policy/b.yaml")))
	f.must(os.Symlink("b.yaml", f.path("policy/again.yaml")))
	f.record(succeeds, in("shop"), "policy", "false a@x", "warning a@y")
	reader, err := os.Open(f.path("real/b.yaml"))
	f.must(err)
	t.Cleanup(func() { f.must(reader.Close()) })

	o := f.run("prune --policy policy report.jsonl").exits(0).prints("Old (contact: Us) shop a@x policy/again.yaml:2 shop a@x policy/b.yaml:2")
	_, notLink := os.Readlink(f.path("policy/b.yaml"))
	info, err := os.Stat(f.path("real/b.yaml"))
	f.must(err)
	names := f.glob("*/*")
	o.require(notLink == nil && info.Mode() == 0o664 && len(names) == 4, "got %v, the mode %s and the files %q", notLink, info.Mode(), names)
	o.require(f.read("real/b.yaml") == baselineOf("a@y"), "got\n%s", f.read("real/b.yaml"))
	old, err := reader.Stat()
	o.require(err == nil && old.Size() == int64(len(baselineOf("a@x", "a@y"))), "a plan that had the file open does not see it whole")
	f.run("prune --check --policy policy report.jsonl").exits(0).prints("Would delete 0 items")
}

func TestPruneListsWhatItCannotCutAndCutsTheRest(t *testing.T) {
	t.Parallel()
	const json = `{"baseline": [{"rule": "a@json", "stack": "shop", "reason": "Old", "expires": "2040-01-01"}]}`
	anchored := strings.Replace(baselineOf("a@anchor"), "Old", "&old Old", 1) + "  - {rule: a@y, stack: shop, reason: *old, expires: 2040-01-01}\n"
	f := newSandbox(t)
	f.write("policy/a.json", json)
	f.write("policy/b.yaml", anchored+strings.TrimPrefix(baselineOf("a@x"), "baseline:\n"))
	f.record(succeeds, in("shop"), "policy", "false a@json", "false a@anchor", "warning a@y", "false a@x")
	o := f.run("prune --policy policy --format json report.jsonl").exits(1).finds("pruned unneeded", "pruned shop a@x 2040-01-01 Old policy/b.yaml:4",
		"unneeded shop a@json 2040-01-01 Old policy/a.json:1", "unneeded shop a@anchor 2040-01-01 Old policy/b.yaml:2")
	o.require(f.read("policy/a.json") == json && f.read("policy/b.yaml") == anchored, "got\n%s", f.read("policy/b.yaml"))
	f.run("prune report.jsonl --policy", json).exits(1).prints("Deleted 0 items", "TO DELETE BY HAND (1)")
}

func TestPruneFindsAPolicyAboveAWorkingDirectoryThatWasReachedByALink(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("real/policy/b.yaml", baselineOf("a@x"))
	f.write("policy/b.yaml", baselineOf("a@x"))
	f.must(os.Mkdir(f.path("real/work"), 0o700))
	f.must(os.Symlink("real/work", f.path("link")))
	f.record(succeeds, in("shop"), "real/policy", "false a@x")
	f.moveReport("real/work/report.jsonl")
	top := *f
	f.dir = f.path("link")
	o := f.run("prune --policy ../policy report.jsonl").exits(0)
	o.require(top.read("real/policy/b.yaml") == "baseline: []\n", "want the policy that was read to be pruned")
	o.require(top.read("policy/b.yaml") == baselineOf("a@x"), "want the folder beside the link as it was")
}

func TestPruneDeletesAnItemThatIsWrittenAgainWithALaterEnd(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", baselineOf("a@x")+"  - {rule: a@x, stack: shop, reason: Older, expires: 2030-01-01}\n")
	f.record(succeeds, in("shop"), "p.yaml", "warning a@x")
	o := f.run("prune --policy p.yaml report.jsonl").exits(0).prints("Deleted 1 item")
	o.require(f.read("p.yaml") == baselineOf("a@x"), "got\n%s", f.read("p.yaml"))
}

func TestPruneDeletesOnlyTheItemsThatItsFiltersPick(t *testing.T) {
	t.Parallel()
	all := []string{"shop a@fixed", "shop a@gone", "shop b", "blog a@fixed", "retired a@x", "dead a@x"}
	for flags, want := range map[string][]string{
		"":                                    {"shop a@fixed", "blog a@fixed"},
		"--stack blog":                        {"blog a@fixed"},
		"--stack * --stack !blog":             {"shop a@fixed"},
		"--rule b":                            nil,
		"--gone --rule b":                     {"shop b"},
		"--gone --rule a --stack shop":        {"shop a@fixed", "shop a@gone"},
		"--gone --stack retired":              {"retired a@x"},
		"--gone --stack retired --rule b":     nil,
		"--gone --stack retire*":              nil,
		"--gone --stack dead":                 nil,
		"--gone --rule a@x":                   nil,
		"--stack retired":                     nil,
		"--gone --stack retired --stack blog": {"blog a@fixed", "retired a@x"},
	} {
		f, policy := newSandbox(t), []byte("baseline:\n")
		for _, item := range all {
			stack, rule, _ := strings.Cut(item, " ")
			policy = fmt.Appendf(policy, "  - {rule: %s, stack: %s, reason: Old, expires: 2040-01-01}\n", rule, stack)
		}
		f.write("p.yaml", string(policy))
		f.record(succeeds, in("shop"), "p.yaml", "false a@fixed", "false b@x")
		f.record(succeeds, in("blog"), "p.yaml", "false a@fixed")
		f.record(dies, in("dead"), "p.yaml")
		o := f.run("prune --policy p.yaml report.jsonl " + flags).exits(0)
		for _, item := range all {
			stack, rule, _ := strings.Cut(item, " ")
			isKept := strings.Contains(f.read("p.yaml"), rule+", stack: "+stack)
			o.require(isKept != slices.Contains(want, item), "with %q, %s is kept: %t", flags, item, isKept)
		}
	}
}

func TestPruneRefusesToGuessWhatIsGoneAndClaimsNoProofOfIt(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", baselineOf("a@x"))
	f.record(succeeds, in("shop"), "p.yaml", "false b")
	const prune = "prune --policy p.yaml report.jsonl --gone "
	f.run(prune).exits(2).remarks("Limit it with --stack or --rule")
	f.run(prune + "--stack * --stack !shpo").exits(2).remarks(`"!shpo" matches no stack`)
	f.run(prune + "--rule c").exits(2).remarks(`"c" matches no rule`)
	f.run("prune report.jsonl --gone --rule a --policy", "{baseline: [{rule: a@x, stack: shop, reason: Old, expires: 2040-01-01}]}").
		exits(1).prints("delete it by hand").omits("No plan needs")
	f.run(prune+"--rule a").exits(0).prints("Deleted 1 item", "WITHOUT PROOF").omits("No plan needs")
}
