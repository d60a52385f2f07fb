package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// benchModule has validators of 20 rules each. Each rule has a code and a summary, which takes a local.
func benchModule(b *testing.B, rules int) *workspace {
	var config strings.Builder
	config.WriteString(`variable "limit" { default = 1000 }` + "\n")
	for list := range rules / 20 {
		config.WriteString(strings.ReplaceAll("locals { limitLIST = var.limit }\n"+`resource "validation_rules" "cLIST" {`+numbered(`
			error {
			  condition = var.limit <= N
			  summary   = "Check N is over the limit of ${local.limitLIST}."
			  code      = "limitLIST.ruleN"
			}
			`, 20)+"}\n", "LIST", fmt.Sprint(list)))
	}
	w := newWorkspace(b, every[0])
	w.init(config.String())
	return w
}

// BenchmarkRules reports the CPU time of rules on 1,000 rules as a multiple of that of the
// CLI's validate, and its time on 10,000 rules as a multiple of that on 1,000.
func BenchmarkRules(b *testing.B) {
	small, large := benchModule(b, 1_000), benchModule(b, 10_000)
	reportMedians(b, func() map[string]float64 {
		validate := small.run("validate").succeeds()
		once := small.command("rules", ".").succeeds().prints("The module has 1000 rules")
		tenfold := large.command("rules", ".").succeeds().prints("The module has 10000 rules")
		return map[string]float64{"time/validate": once.cpuSeconds() / validate.cpuSeconds(), "10000/1000": tenfold.cpuSeconds() / once.cpuSeconds()}
	})
}

// chainOfLocals starts with a secret, and ends in the local last. In a link, PREVIOUS is the local before it.
func chainOfLocals(length int, first, link string) string {
	var config strings.Builder
	fmt.Fprintf(&config, "locals {\nl0 = %s\nlast = local.l%d\n", first, length)
	for i := range length {
		names := strings.NewReplacer("PREVIOUS", fmt.Sprint("local.l", i), "N", fmt.Sprint(i))
		fmt.Fprintf(&config, "l%d = %s\n", i+1, names.Replace(link))
	}
	return config.String() + "}\n"
}

// BenchmarkRulesOnShapes reports the CPU time of rules on ten times the source, as a multiple of that on the source.
func BenchmarkRulesOnShapes(b *testing.B) {
	const sixMerged = "merge(PREVIOUS.a, PREVIOUS.b, PREVIOUS.c, PREVIOUS.d, PREVIOUS.e, PREVIOUS.f)"
	sixAttributes := func(value string) string {
		return fmt.Sprintf("{ a = %s, b = %[1]s, c = %[1]s, d = %[1]s, e = %[1]s, f = %[1]s }", value)
	}
	overSecrets := func(link string) func(int) string {
		return func(n int) string {
			return numbered("variable \"sN\" { sensitive = true }\n", n+1) + chainOfLocals(n, "var.s", link)
		}
	}
	for _, shape := range []struct {
		name   string
		size   int
		source func(size int) string
	}{
		{"nested for", 16, func(n int) string {
			return chainOfLocals(0, "[for x in var.s : "+strings.Repeat("[for x in [x, x] : ", n-1)+"x"+strings.Repeat("]", n), "")
		}},
		{"merges of six", 8, func(n int) string { return chainOfLocals(n, "var.s", sixMerged) }},
		{"six merges of six", 8, func(n int) string {
			return chainOfLocals(n, "var.s", sixAttributes(strings.Replace(sixMerged, "PREVIOUS.f", "{ fN = PREVIOUS.f }", 1)))
		}},
		{"sum", 4_000, func(n int) string { return chainOfLocals(0, "var.s"+strings.Repeat(" + var.s", n-1), "") }},
		{"chain of texts", 2_000, overSecrets(`"${PREVIOUS}${var.sN}"`)},
		{"chain of merges", 2_000, overSecrets("merge(PREVIOUS, { kN = var.sN })")},
	} {
		b.Run(shape.name, func(b *testing.B) {
			timer := func(size int) func() float64 {
				w := newWorkspace(b, every[0])
				w.write("main.tf", shape.source(size)+`
					variable "s" { sensitive = true }
					data "validation_error" "x" { summary = jsonencode(local.last) }`)
				return func() float64 { return w.command("rules", ".").prints("PRINTS A SECRET").cpuSeconds() }
			}
			once, tenfold := timer(shape.size), timer(10*shape.size)
			reportMedians(b, func() map[string]float64 {
				seconds := once()
				return map[string]float64{"ms": 1000 * seconds, "tenfold/once": tenfold() / seconds}
			})
		})
	}
}
