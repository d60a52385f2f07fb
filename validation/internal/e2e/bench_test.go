package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const benchChecks = 1000

// In each block, N stands for the number of the check.
var benchBlocks = []struct{ name, block string }{
	{"baseline", `resource "terraform_data" "cN" {
	  lifecycle {
	    precondition {
	      condition     = var.limit > N
	      error_message = "Check N is over the limit."
	    }
	  }
	}`},
	{"resource", `resource "validation_error" "cN" {
	  condition = var.limit <= N
	  summary   = "Check N is over the limit."
	}`},
	{"data", `data "validation_error" "cN" {
	  condition = var.limit <= N
	  summary   = "Check N is over the limit."
	}`},
}

// BenchmarkPlan reports the CPU time of a plan as a multiple of the baseline's.
// Each round plans all three configurations, and the median ratio is reported.
func BenchmarkPlan(b *testing.B) {
	for _, c := range clis {
		if !c.hasTerraformData() {
			b.Fatalf("the baseline needs terraform_data, which %s lacks: name a CLI from 1.4 on with TF=", c)
		}
		for _, layout := range []string{"count", "blocks"} {
			for _, state := range []string{"new", "applied"} {
				b.Run(fmt.Sprintf("%s/%s/%s", c, layout, state), func(b *testing.B) { benchPlan(b, c, layout, state) })
			}
		}
	}
}

func benchPlan(b *testing.B, c cli, layout, state string) {
	workspaces := make([]*workspace, len(benchBlocks))
	for i, subject := range benchBlocks {
		workspaces[i] = newWorkspace(b, c)
		workspaces[i].init(benchConfig(subject.block, layout))
		if state == "applied" {
			workspaces[i].apply().succeeds()
		}
	}
	ratios := make([][]float64, len(workspaces))
	for b.Loop() {
		seconds := make([]float64, len(workspaces))
		for i, w := range workspaces {
			// The CLI waits for its providers, so their time is part of its own.
			process := w.plan().succeeds().process
			seconds[i] = (process.UserTime() + process.SystemTime()).Seconds()
			ratios[i] = append(ratios[i], seconds[i]/seconds[0])
		}
	}
	b.ReportMetric(0, "ns/op")
	for i := 1; i < len(ratios); i++ {
		slices.Sort(ratios[i])
		b.ReportMetric(ratios[i][len(ratios[i])/2], benchBlocks[i].name+"/baseline")
	}
}

// benchConfig writes the checks as one block with a count, or as a block each.
func benchConfig(block, layout string) string {
	var config strings.Builder
	fmt.Fprintf(&config, "variable \"limit\" { default = %d }\n", benchChecks)
	if layout == "count" {
		return config.String() + strings.NewReplacer(
			`"cN" {`, fmt.Sprintf("\"c\" {\ncount = %d", benchChecks), "Check N", "Check ${count.index}", "N", "count.index",
		).Replace(block)
	}
	for n := range benchChecks {
		config.WriteString(strings.ReplaceAll(block, "N", fmt.Sprint(n)) + "\n")
	}
	return config.String()
}
