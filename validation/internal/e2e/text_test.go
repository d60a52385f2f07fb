package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestABlankSummaryGetsAHeadlineOnlyWhenItFires(t *testing.T) {
	ends.bothSeverities(t, `
		variable "on" { type = bool }
		resource "validation_LEVEL" "x" {
		  condition = var.on
		  summary   = ""
		}`, func(w *workspace, level string) {
		w.apply("on=false").succeeds().warns()
		w.plan("on=false").plansNothing()
		w.apply("on=true").fires(level, map[string]string{"error": "Validation failed", "warning": "Validation warning"}[level])
	})
}

func TestTextCannotRepaintTheTerminalAndIsStoredAsWritten(t *testing.T) {
	ends.bothModes(t, `
		variable "on" { type = bool }
		MODE "validation_error" "x" {
		  condition = var.on
		  summary   = "a\u001b[2Jb\rc\u202ed 100%s $${x}"
		  details   = " one\r\ntab\there \u0007 日本語 שלום "
		}`, func(w *workspace, mode string) {
		w.plan("on=true").fails(`a\x1b[2Jb\rc\u202ed 100%s ${x}`).says("one tab\there \\a 日本語 שלום").omits("\x1b", "\r", "\u202e", "\a")
		w.apply("on=false").succeeds()
		address := map[string]string{"resource": "validation_error.x", "data": "data.validation_error.x"}[mode]
		if got, want := w.state()[address].Details, " one\r\ntab\there \a 日本語 שלום "; got != want {
			w.t.Fatalf("the state holds %q, want %q", got, want)
		}
	})
}

// decoration is what a CLI adds in colour: a rule down the left, and the colours.
var decoration = regexp.MustCompile(`│(\x1b\[0m)* ?|\x1b\[[0-9;]*m`)

func TestTextArrivesAsWritten(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Not [bold] שלום\u200f!"
			  details   = "\n  - first\n  - second\n    - child\n\n  Use profile [default], [hidden] or [purple].\n  See zones[0] in [prod].\n"
			}`)
		for _, colour := range []string{"-no-color", ""} {
			r := w.runLine(strings.Fields("plan " + colour)...)
			r.output = decoration.ReplaceAllString(r.output, "")
			r.prints("zones[0] in [prod].")
			// The word joiner has no width.
			r.output = strings.ReplaceAll(r.output, "\u2060", "")
			r.fails("Not [bold] שלום\u200f!").says("Use profile [default], [hidden] or [purple].").
				require(strings.Contains(r.output, "\n- first\n- second\n  - child\n"), "want the items indented as written")
		}
	})
}

func TestOversizedInputIsRefusedWithoutBeingRepeated(t *testing.T) {
	ends.eachForm(t, `
		variable "rules" {}
		variable "size" {}
		MODE "validation_errors" "x" {
		  dynamic "error" {
		    for_each = split("", format("%${var.rules}s", ""))
		    content {
		      condition = false
		      summary   = "Fine"
		      details   = substr(file("${path.module}/text"), 0, var.size)
		    }
		  }
		}`, func(w *workspace, _ string) {
		w.write("text", strings.Repeat("z", 1<<20+1))
		w.plan("rules=1", "size=-1").fails("Text too long").says(`"error[0].details"`, "the limit is 1 MiB").omits("zzzz")
		w.write("text", "z")
		w.plan("rules=10001", "size=1").fails("Too many rules").says(`10001 "error" blocks`, "the limit is 10,000")
	}, modes("resource"))
}

func TestAListThatCouldNotBeReadBackIsRefused(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.write("text", strings.Repeat("<", 1<<20))
		w.init(`
			locals { text = file("text") }
			resource "validation_errors" "x" {
			  dynamic "error" {
			    for_each = range(44)
			    content {
			      condition = false
			      summary   = "Fine"
			      details   = local.text
			    }
			  }
			}`)
		w.apply().fails("Text too long").says("reads back at most 256 MiB").omits("<<<<")
	})
}

func TestAnOversizedLiteralIsNotQuotedAsSource(t *testing.T) {
	ends.scenario(t, func(w *workspace) {
		w.init(`resource "validation_warning" "x" {
			  condition = false
			  summary   = "` + strings.Repeat("z", 1<<20+1) + `"
			}`)
		w.run("validate").fails("Text too long").says(`"summary"`, "the limit is 1 MiB").omits("zzzz")
	})
}

func TestANullConditionIsRefusedWheneverItTurnsUp(t *testing.T) {
	every.bothModes(t, `
		variable "null_in" {}
		resource "fixture_thing" "late" { input = var.null_in }
		MODE "validation_error" "single" {
		  condition = var.null_in == "single" ? null : false
		  summary   = "Single"
		}
		MODE "validation_errors" "list" {
		  error {
		    condition = fixture_thing.late.output == "apply" ? null : false
		    summary   = "Late"
		  }
		  error {
		    condition = var.null_in == "list" ? null : false
		    summary   = "Beside an unknown"
		  }
		}`, func(w *workspace, mode string) {
		const missing = "Missing required argument"
		w.plan("null_in=single").fails(missing).says(`"condition"`)
		if mode == "resource" {
			w.plan("null_in=list").fails(missing).says(`"error[1].condition"`)
		}
		w.apply("null_in=apply").fails(missing).says(`"error[0].condition"`)
	})
}

func TestAMalformedCodeIsRefusedByValidateEvenOnAnUnknownRule(t *testing.T) {
	ends.bothModes(t, `
		variable "on" { type = bool }
		MODE "validation_warnings" "x" {
		  warning {
		    condition = var.on
		    summary   = "Deprecated"
		    code      = "old cidr"
		  }
		}`, func(w *workspace, _ string) {
		w.run("validate").fails("Invalid code").says(`"warning[0].code" is "old cidr"`, "letters, digits and the characters _ . -")
	})
}

func TestNoLineOfAMessageIsACommandToGitHubsRunner(t *testing.T) {
	every.scenario(t, func(w *workspace) {
		w.init(`
			resource "validation_error" "x" {
			  condition = true
			  summary   = "Stop\n::error::x"
			  details   = "::add-mask::x ${join(" ", [for n in range(40) : "::warning file=${n}::y"])}\n  ::debug::z\n::/0 arn:aws:s3:::logs"
			}`)
		r := w.plan().says(`\x3a:add-mask::x`, "::/0 arn:aws:s3:::logs")
		r.require(!regexp.MustCompile(`(?m)^\s*::\w`).MatchString(r.output), "want no command")
	})
}
