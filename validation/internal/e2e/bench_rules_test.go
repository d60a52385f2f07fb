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
