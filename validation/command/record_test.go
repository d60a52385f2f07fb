package command

// A shell script stands in for the CLI here. The scenarios in internal/e2e have real ones, and the signals.

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// recording returns a sandbox with a program ./cli, which runs this script.
func recording(t *testing.T, script string) *sandbox {
	f := newSandbox(t)
	f.must(os.Mkdir(f.path("tmp"), 0o700))
	f.env = []string{"TMPDIR=tmp"}
	t.Cleanup(func() {
		if left := f.glob("tmp/*"); left != nil {
			t.Errorf("record left %q", left)
		}
	})
	f.write("cli", "#!/bin/sh\n"+script)
	f.must(os.Chmod(f.path("cli"), 0o700))
	return f
}

const recordShop = "record --stack shop --report report.jsonl -- ./cli "

func TestRecordRefusesWith1BeforeItStartsAnything(t *testing.T) {
	t.Parallel()
	f := recording(t, "touch started")
	refuses := func(line, want string) {
		t.Helper()
		o := f.run(line).exits(1).remarks(want)
		names := f.glob("*")
		o.require(strings.Join(names, " ") == "cli tmp", "%s: got the files %q", line, names)
	}
	for line, want := range map[string]string{
		"record":                                    "needs a command",
		"record --report r --":                      "needs a command",
		"record -- ./cli plan":                      "needs --report",
		"record ./cli plan --report r":              "needs --report before the command",
		"record --report - -- ./cli plan":           "must be a file",
		"record --report gone/r -- ./cli plan":      "cannot write the report: open gone/r",
		"record --report tmp -- ./cli plan":         "is a directory",
		"record --report r --format json ./cli":     "not defined: -format",
		"record --report r --stack= ./cli plan":     "--stack is blank",
		"record --report r --policy= ./cli plan":    "--policy is blank",
		"record --report r --report s ./cli plan":   "--report is given twice",
		"record --report r --stack \xe9 ./cli plan": "which is not UTF-8",
		recordShop:                "must be plan",
		recordShop + "apply plan": "must be plan",
		recordShop + "exec prod -- terraform plan": "Put a wrapper such as aws-vault before record",
		recordShop + "-version plan":               "has -version",
	} {
		refuses(line, want)
	}
	for _, arg := range []string{" -target=a.b", "-destroy ", "\t-refresh-only\n", " -no-color", "-detailed-exitcode\u00a0"} {
		f.run(recordShop+"plan", arg).exits(1).remarks("Remove the white space round the flag")
	}
	for _, arg := range []string{"help", "h", " help"} {
		f.run(recordShop+"plan -input=false", arg).exits(1).remarks("with which a CLI may plan nothing")
	}
	for _, flag := range []string{
		"-target=a.b", "--target a.b", "-exclude=a.b", "-target-file=f", "-exclude-file f", "-invoke=a", "-refresh-only", "--destroy",
		"-destroy=1", "-refresh-only=T", "-destroy=maybe", "-destroy false", "-h", "--help", "-v", "-version",
	} {
		name := strings.FieldsFunc(strings.TrimLeft(flag, "-"), func(r rune) bool { return r == ' ' || r == '=' })[0]
		refuses(recordShop+"plan -input=false "+flag, "the command has -"+name+",")
		for _, variable := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_plan"} {
			f.env = append(f.env, variable+"="+`-no-color  "`+strings.Replace(flag, " ", `" "`, 1)+`"`)
			refuses(recordShop+"plan", variable+" has -"+name+",")
			f.env = append(f.env, variable+"=")
		}
	}
	for value, want := range map[string]string{
		`-\target=a.b`:    "TF_CLI_ARGS has -target,",
		`\- target=a.b`:   "has a backslash in a flag",
		`"\t-destroy"`:    "has a backslash in a flag",
		`-refresh-only\n`: "has a backslash in a flag",
		`help\n`:          "has a backslash in a flag",
	} {
		f.env = append(f.env, "TF_CLI_ARGS="+value)
		refuses(recordShop+"plan", want)
	}
	f.env = append(f.env, "TF_CLI_ARGS='-no-color")
	refuses(recordShop+"plan", "cannot read TF_CLI_ARGS")
}

func TestRecordGivesTheCommandsStatusAndSaysWhetherThePlanSucceeded(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script, variable, flags string
		status                  int
		succeeded               bool
	}{
		"0 is success":                         {"exit 0", "", "", 0, true},
		"1 is not":                             {"exit 1", "", "-detailed-exitcode", 1, false},
		"nor is 2":                             {"exit 2", "", "", 2, false},
		"but for -detailed-exitcode":           {"exit 2", "", "--detailed-exitcode", 2, true},
		"which may be in a variable":           {"exit 2", "-detailed-exitcode", "", 2, true},
		"where the command line overrules it":  {"exit 2", "-detailed-exitcode", "-detailed-exitcode=false", 2, false},
		"a switch that is false skips nothing": {"exit 0", "-var 'a= -target=b' '-var=a=b '", "-destroy=false -refresh-only=F -refresh=false -var=v=-h", 0, true},
		"a backslash in a value is no flag":    {"exit 0", `-var-file C:\\temp '-var-file=.\new' -var 'a="b\n"' -var=a=\"b\ c\"`, "", 0, true},
		"a plan that was killed gives 1":       {"kill -9 $$", "", "", 1, false},
		"so does one whose line was cut off":   {`printf '{"time' >>"$VALIDATION_REPORT"`, "", "", 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := recording(t, c.script)
			f.env = append(f.env, "TF_CLI_ARGS_plan="+c.variable)
			f.run(recordShop + "plan " + c.flags).exits(c.status)
			f.run("audit --format json report.jsonl").finds("unbound incomplete", map[bool]string{true: "unbound shop", false: "incomplete shop"}[c.succeeded])
		})
	}
}

func TestRecordSetsTheVariablesOfItsFlagsAndLeavesTheOthers(t *testing.T) {
	t.Parallel()
	f := recording(t, `echo "$VALIDATION_POLICY|$VALIDATION_STACK|$VALIDATION_REPORT_ALL|$*" >got; cd / && test -f "$VALIDATION_REPORT"`)
	here, err := filepath.EvalSymlinks(f.dir)
	f.must(err)
	f.env = append(f.env, "VALIDATION_POLICY=/theirs")
	f.env = append(f.env, "VALIDATION_STACK=theirs")
	f.env = append(f.env, "VALIDATION_REPORT_ALL=false")
	for flags, want := range map[string]string{
		"":                                     "/theirs|theirs",
		"--policy policy --stack Zu\u0308rich": here + "/policy|Zürich",
		`--policy {"enforce":[]}`:              `{"enforce":[]}|theirs`,
	} {
		o := f.run("record --report report.jsonl " + flags + " ./cli -chdir=shop plan -- -x").exits(0)
		o.require(f.read("got") == want+"|true|-chdir=shop plan -- -x\n", "got %s", f.read("got"))
	}
	if want := `"directory":"` + here + `/shop","stack":"theirs","type":"run"`; !strings.Contains(f.read("report.jsonl"), want) {
		t.Errorf("got %s", f.read("report.jsonl"))
	}
}

func TestAReportThatCanNoLongerBeWrittenGives1(t *testing.T) {
	t.Parallel()
	f := recording(t, "rm report.jsonl; mkdir report.jsonl; exit 2")
	f.run(recordShop + "plan -detailed-exitcode").exits(1).remarks("cannot write the whole report")
}

func TestAProgramThatCannotBeStartedLeavesARunThatNeverEnded(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"./gone", "gone", "./tmp"} {
		f := recording(t, "")
		f.run("record --stack shop --report report.jsonl -- " + program + " plan").exits(1).remarks("cannot run the command")
		f.run("audit --format json report.jsonl").finds("incomplete", "incomplete shop")
	}
}

func TestRecordGivesThePlanThePolicyThatTheSystemWouldFind(t *testing.T) {
	t.Parallel()
	f := recording(t, `cat "$VALIDATION_POLICY/a.yaml"`)
	f.write("real/policy/a.yaml", "The real one")
	f.write("policy/a.yaml", "Another")
	f.must(os.Mkdir(f.path("real/work"), 0o700))
	f.must(os.Symlink("real/work", f.path("link")))
	f.run("record --policy link/../policy --report report.jsonl ./cli plan").exits(0).prints("The real one")
}
