package command

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	adoptUntil = "baseline --reason Old --expires "
	adopt      = adoptUntil + "2027-06-01 --policy policy"
)

func TestAJobThatCannotBeDoneGives2AndNamesTheCauseAndChangesNoFile(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a]")
	f.write("broken.yaml", "enforce:")
	f.plan(in("shop"), "", "warning a")
	line := f.read("report.jsonl")
	for name, content := range map[string]string{
		"cut.jsonl": line + line[:40], "list.jsonl": "[]", "null.jsonl": "null", "plan.jsonl": `{"type":"version"}`, "pattern.jsonl": `{"type":"pattern"}`,
		"outcome.jsonl": strings.Replace(line, `"outcome":"warning"`, `"outcome":"fine"`, 1),
		"own.jsonl":     strings.Replace(line, `policy":"warning"`, `policy":"passed"`, 1),
		"old.jsonl":     line + strings.Replace(line, `,"waivable":true`, "", 1),
		"unnamed.jsonl": strings.Replace(line, `"shop"`, "null", 1),
		"joined.jsonl":  strings.TrimSpace(line) + line,
		"a.jsonl.gz":    "\x1f\x8b\x08\x00\n",
		"short.jsonl":   strings.Replace(line, `"matches":[],`, "", 1),
		"later.jsonl":   `{"type":"cost","stack":"shop","outcome":"error"}`,
		"a.zip":         "PK\x03\x04\n",
		"pretty.jsonl":  "{\n" + line[1:],
		"latin.jsonl":   strings.Replace(line, "shop", "caf\xe9", 1),
		"run.jsonl":     `{"type":"run","stack":"shop","succeeded":true}`,
		"blank.jsonl":   `{"type":"validation_rules","stack":"shop"}`,
		"typeless.json": `{"finding":"unbound","stack":"shop","outcome":null}`,
	} {
		f.write(name, content)
	}
	cases := map[string]string{
		"chekc":                                   `"chekc" is no command`,
		"--policy policy check":                   `"--policy" is no command`,
		"check":                                   "Give --policy, or set VALIDATION_POLICY",
		"check --policy gone":                     "cannot read the policy: stat gone: no such file",
		"check --policy":                          "flag needs an argument: -policy",
		"check --policy policy --polcy x":         "flag provided but not defined: -polcy",
		"check --policy policy --reason x":        "not defined: -reason",
		"check --policy policy --format yaml":     `--format is "yaml", and must be text, markdown or json`,
		"check --policy policy --on 1.3.2027":     `--on is "1.3.2027", which starts with the day or the month`,
		"check --policy policy --on=":             "which is blank",
		"check --policy policy --on never":        "which only a waiver may have",
		"check --policy broken.yaml gone.jsonl":   "open gone.jsonl",
		"audit":                                   "audit needs a report",
		"audit --policy broken.yaml report.jsonl": "broken.yaml:1: enforce is null",
		adopt: "baseline needs a report",

		"check --policy broken.yaml --policy policy":         "--policy is given twice",
		"check --policy policy --base gone report.jsonl":     "cannot read the base: stat gone",
		"check --policy policy --base= report.jsonl":         "--base is blank",
		"check --policy policy --base policy":                "--base needs a report",
		"check --policy policy --base policy short.jsonl":    "--base needs the full report",
		"check --policy policy --stack shop":                 "not defined: -stack",
		"audit --stack shop --stack blog report.jsonl":       `--stack "blog" matches no stack`,
		"audit --stack !shop report.jsonl":                   "--stack leaves no stack",
		"audit --stack= report.jsonl":                        "--stack is blank",
		"prune report.jsonl":                                 "prune needs a policy",
		"prune --policy policy":                              "prune needs a report",
		"prune --policy policy --on 2028-01-01 report.jsonl": "not defined: -on",
		"prune --policy broken.yaml report.jsonl":            "the policy has faults",

		adopt + " report.jsonl --output policy/b.yaml --rule a --rule b": `--rule "b" matches no rule`,
		adopt + " report.jsonl --output policy/b.yaml --rule a,b":        `--rule is "a,b", and must be one pattern`,
		adopt + " report.jsonl --output policy/b.yaml --stack s":         `--stack "s" matches no stack`,

		"audit --format json report.jsonl --format text":     "--format is given twice",
		adopt + " report.jsonl --expires 2027-07-01":         "--expires is given twice",
		adoptUntil + "2027-3-1 --policy policy report.jsonl": "it must be a date to come",
		adoptUntil + "never --policy policy report.jsonl":    "which only a waiver may have",
		adopt + " report.jsonl --format json":                "not defined: -format",

		"baseline --policy policy --expires 2027-06-01 report.jsonl --reason=":     "baseline needs --reason",
		"baseline --policy policy --expires 2027-06-01 report.jsonl --reason=\xe9": "which is not UTF-8",
		"baseline --policy policy --reason Old report.jsonl":                       "baseline needs --expires",
		adopt + " report.jsonl --output policy/a.yaml":                             "policy/a.yaml exists already",
		adopt + " report.jsonl --output policy":                                    "policy exists already",
		adopt + " report.jsonl --output gone/b.yaml":                               "cannot write gone/b.yaml: no such file",
		adoptUntil + "2027-06-01 report.jsonl --policy broken.yaml":                "the policy has faults",
	}
	for _, command := range []string{"check --policy policy ", adopt + " --output policy/b.yaml ", "audit ", "prune --policy policy "} {
		for name, want := range map[string]string{
			"gone.jsonl": "open gone.jsonl: no such file", "policy": "policy: is a directory", "cut.jsonl": "cut.jsonl:2: the line is damaged, or this is no report",
			"list.jsonl": "list.jsonl:1: the line is damaged, or this is no report: a JSON array", "null.jsonl": "no severity", "plan.jsonl": "no severity",
			"pattern.jsonl": "lacks its setting", "outcome.jsonl": "no outcome", "own.jsonl": "no outcome",
			"joined.jsonl": "joined.jsonl:1: two reports are joined here with no line break", "a.jsonl.gz": "compressed with gzip",
			"later.jsonl": "no severity", "a.zip": "a zip archive", "pretty.jsonl": "spread over several lines", "latin.jsonl": "latin.jsonl:1: the line is not UTF-8",
			"run.jsonl": "it lacks run or succeeded", "blank.jsonl": "no severity", "typeless.json": "no severity",
		} {
			cases[command+"report.jsonl "+name] = want
		}
		if command != "audit " && command != "prune --policy policy " {
			cases[command+"old.jsonl"] = "old.jsonl:2: the line lacks the fields by which it is judged again. Plan shop again"
			cases[command+"unnamed.jsonl"] = "unnamed.jsonl:1: the line has no stack. Plan "
		}
	}
	for line, want := range cases {
		o := f.run(line).exits(2).remarks(want)
		o.require(o.stdout == "", "%s: want no results", line)
		o.require(len(f.glob("policy/*")) == 1 && f.read("policy/a.yaml") == "enforce: [a]", "%s: want the policy as it was", line)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestResultsThatCannotBeWrittenGive2(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	if status := run([]string{"check"}, `{"enforce": []}`, today, nil, fullDisk{}, &stderr); status != 2 || !contains(stderr.String(), "disk is full") {
		t.Fatalf("got %d and %q", status, &stderr)
	}
}

func TestArgumentsAndReportsAreReadAsPeopleGiveThem(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a]")
	f.plan(in("shop"), "", "warning a")
	f.stdin = f.read("report.jsonl")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(f.stdin)
	f.must(err)
	f.write("utf16.jsonl", utf16)
	f.write("windows.jsonl", "\ufeff"+strings.ReplaceAll("\n"+f.stdin+"\n", "\n", "\r\n"))
	f.write("later.jsonl", strings.NewReplacer("2027-03-01", "2027-03-02", `{"time`, `{"new":1,"time`).Replace(f.stdin))
	f.write("joined.jsonl", "\ufeff"+f.stdin+"\ufeff"+f.stdin)
	f.write("joined16.jsonl", utf16+utf16)
	f.write("-a.jsonl", "")
	f.write("--on", f.stdin)
	f.write("types.jsonl", `{"type":"cost","stack":null,"reason":{},"time":1}`+"\n"+strings.Replace(f.stdin, "validation_rules", "run", 1))
	for _, line := range []string{
		"check --policy policy --format json -- -a.jsonl --on", "check --policy policy --format json types.jsonl",
		"check --policy policy --format json joined.jsonl joined16.jsonl",
		"check --policy policy --format json report.jsonl", "check report.jsonl -policy=policy -format JSON", "check --policy policy - --format json",
		"check --policy policy/ --format json -- utf16.jsonl", "check --policy ./policy windows.jsonl --on 2027/3/1 later.jsonl --format json -",
	} {
		f.run(line).exits(1).finds("fails", "fails shop a error policy/a.yaml:1")
	}
	f.env = []string{"VALIDATION_POLICY= policy\n"}
	f.run("check report.jsonl").exits(1)
}

func TestHelpHasAnExampleOfEachCommand(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for _, line := range []string{"", "--help", "-h", "help", "check --help", "audit a -h"} {
		for name := range commands {
			f.run(line).exits(0).prints("terraform-provider-validation " + name + " ")
		}
	}
}

func TestTheProviderAndTheCommandsKeepApart(t *testing.T) {
	t.Parallel()
	for folder, barred := range map[string]string{"..": "/validation/command", ".": "terraform-plugin-sdk"} {
		imports, err := exec.Command("go", "list", "-deps", folder).Output()
		if err != nil || strings.Contains(string(imports), barred) {
			t.Errorf("%s imports %s: %v", folder, barred, err)
		}
	}
}
