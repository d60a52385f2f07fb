package e2e

// These tests run plans through the record command.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// mortal has a rule that an error of the CLI's own can keep from being judged.
const mortal = `
	variable "dies" { default = false }
	resource "fixture_thing" "server" { count = 1 }
	resource "validation_rules" "first" {
	  warning {
	    condition = false
	    summary   = "First"
	    code      = "a.first"
	  }
	}
	resource "validation_rules" "second" {
	  warning {
	    condition = fixture_thing.server[var.dies ? 1 : 0].input == null
	    summary   = "Second"
	    code      = "a.second"
	  }
	  depends_on = [validation_rules.first]
	}`

func recordLine(stack string, line ...string) []string {
	return append([]string{"record", "--stack", stack, "--report", "report.jsonl", "--"}, line...)
}

// record runs a plan as w.plan does, and adds it to report.jsonl.
func (w *workspace) record(stack string, variables ...string) result {
	w.t.Helper()
	line := recordLine(stack, w.path, "plan", "-no-color", "-input=false", "-detailed-exitcode")
	for _, variable := range variables {
		line = append(line, "-var", variable)
	}
	r := w.command(line...)
	r.line = []string{"plan", "through record"}
	return r
}

func TestAuditTellsAWholeRunFromOneThatDied(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(mortal)
		w = w.underPolicy("enforce: [a.*]\nbaseline: [{rule: [a.first, a.second], stack: shop, reason: Old, expires: 2999-01-01}]")
		r := w.record("shop")
		r.require(r.process.ExitCode() == 2, "want the status of a plan with changes")
		w.finds("audit report.jsonl", "fired shop a.second", "unneeded shop a.first")
		w.record("shop", "dies=true").fails("Invalid index")
		w.finds("audit report.jsonl", "incomplete shop")
		w.command("check", "report.jsonl").fails().prints("1 stack could not be checked")
	})
}

func TestTwentyRecordsShareAReportAndLoseNoLine(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, ends[0])
	w.script("cli", `
		line='{"stack":"'$VALIDATION_STACK'","type":"validation_rules","summary":"%01000d","severity":"warning","outcome":"warning"}\n'
		printf "$line" $(seq 200) >>"$VALIDATION_REPORT"
		touch "ready-$VALIDATION_STACK"
		until [ -e go ]; do sleep 0.05; done`)
	var records []*exec.Cmd
	for i := range 20 {
		records = append(records, w.prepare(exec.Command(binary("validation"), recordLine(fmt.Sprint(i), "./cli", "plan")...)))
		must(t, records[i].Start())
	}
	for i := range records {
		w.await(fmt.Sprint("ready-", i))
	}
	w.write("go", "")
	for _, cmd := range records {
		must(t, cmd.Wait())
	}
	w.command("audit", "report.jsonl").succeeds().prints("In 20 stacks, 4000 rules fired").omits("INCOMPLETE")
}

func (w *workspace) script(name, content string) {
	w.write(name, "#!/bin/sh\n"+content+"\n")
	must(w.t, os.Chmod(filepath.Join(w.dir, name), 0o700))
}

// await waits for a file that matches the pattern.
func (w *workspace) await(pattern string) {
	w.t.Helper()
	w.waitUntil(pattern, func() bool { return w.glob(pattern) != nil })
}

func (w *workspace) glob(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(w.dir, pattern))
	must(w.t, err)
	return paths
}

func (w *workspace) waitUntil(what string, holds func() bool) {
	w.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestAReportThatRecordWroteHasNoTextThatThePlanDidNotPrint(t *testing.T) {
	ends.allModes(t, `
		variable "password" { default = "correct-horse" }
		MODE "validation_warnings" "x" {
		  warning {
		    condition = length(var.password) < 8
		    summary   = "${var.password} is too short"
		  }
		  warning {
		    condition = true
		    summary   = "Shown"
		    details   = "It is ${var.password}"
		  }
		}`, func(w *workspace, mode string) {
		w.record("shop").succeeds()
		w.shell("cat report.jsonl").prints(`"form":"`+mode+`"`, `"summary":"Shown"`).omits("correct-horse")
	})
}
