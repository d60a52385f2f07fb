package e2e

// This test holds record's reading of TF_CLI_ARGS against each CLI's own, which a CLI writes to its log.

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// mangled spells a flag with random quotes and escapes, most of which a CLI takes out again.
func (d dice) mangled(flag string) string {
	var spelt strings.Builder
	for _, letter := range flag {
		before := ""
		if d.IntN(4) == 0 {
			before = d.pick(`\`, `\`, `\`, `\`, `""`, `''`)
		}
		spelt.WriteString(before + string(letter))
	}
	if d.IntN(6) == 0 {
		return `\- ` + spelt.String()[strings.Index(spelt.String(), "-")+1:]
	}
	quote := d.pick("", "", `"`)
	return quote + spelt.String() + quote
}

func (d dice) cliArgs() string {
	value := d.pick("", "", "-input=false ", `-var 'a=b \c' `, `-out=a\ b `, "-out=a;b ", "-out=`a b` ", "-out=)a) ", `-out="a -destroy" `)
	return value + d.mangled(d.pick("-target=a.b", "-target=a.b", "-destroy", "-refresh-only", "-lock=false", "-refresh=false"))
}

func TestRecordRefusesTF_CLI_ARGSInWhichTheCLIFindsAFlagThatSkipsRules(t *testing.T) {
	logged := regexp.MustCompile(`CLI command args: .*`)
	skipping := regexp.MustCompile(`[{ ]"-(target=|destroy"|refresh-only")`)
	every.scenario(t, func(w *workspace) {
		d := dice{rand.New(rand.NewPCG(1, 1))}
		verdicts := map[bool]int{}
		for range 15 * *seeds {
			value := d.cliArgs()
			w := w.with("TF_CLI_ARGS=" + value)
			asRead := logged.FindString(w.with("TF_LOG=INFO").runLine("version").output)
			r := w.command(recordLine("shop", "true", "plan")...)
			refused := r.process.ExitCode() != 0
			verdicts[refused]++
			// record also refuses an escape that another version of the CLI would read otherwise.
			isUnsure := strings.Contains(r.output, "has a backslash in a flag")
			r.require(refused == skipping.MatchString(asRead) || isUnsure, "for %s the log has %q", value, asRead)
		}
		if len(verdicts) < 2 {
			w.t.Fatalf("want values to refuse and values to accept, got %v", verdicts)
		}
	})
}
