package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// In these templates, N stands for the number of a rule. There are 1,000 rules.
const (
	benchRule = `
		condition = var.limit <= N
		summary   = "Check N is over the limit."
		`
	benchPrecondition = `
		precondition {
		  condition     = var.limit > N
		  error_message = "Check N is over the limit."
		}
		`
)

type benchSubject struct {
	name, config string
	// policy is the provider block's content. It gets a file of its own, because the CLI
	// parses a validator's file again for each message.
	policy string
	// files are the policy's. One alone is named as a file, and more as a folder.
	files []string
	env   []string
}

// benchLayouts maps each layout to its subjects, of which the first is the baseline.
func benchLayouts() map[string][]benchSubject {
	singles := func(layout func(block string) string) []benchSubject {
		return []benchSubject{
			{name: "baseline", config: layout("resource \"terraform_data\" \"cN\" {\nlifecycle {" + benchPrecondition + "}\n}\n")},
			{name: "resource", config: layout(`resource "validation_error" "cN" {` + benchRule + "}\n")},
			{name: "data", config: layout(`data "validation_error" "cN" {` + benchRule + "}\n")},
		}
	}
	const fifty = "\"c\" {\ncount = 50\n"
	blocks := numbered("error {"+benchRule+"}\n", 20)
	// Of each list's 20 rules, the first two are true.
	items := `resource "validation_rules" ` + fifty + numbered(`error {
		condition = var.limit + N < 1002
		summary   = "Check N is over the limit."
		code      = "limit.ruleN@item-${count.index}"
		}
		`, 20) + "}\n"
	waivers := numbered(waiver("limit.rule0@item-N", `"2999-01-01"`)+waiver("limit.rule1@item-N", "null"), 50)
	// Of each list's 20 rules, the first is true.
	warnings := strings.NewReplacer("error {", "warning {", "1002", "1001").Replace(items)
	fileWaiver := func(stack string) string {
		return "  - rule: limit.rule0@item-N\n    stack: " + stack + "\n    reason: Ticket N\n    expires: 2999-01-01\n"
	}
	const enforce = "enforce: [limit.*]\nwaivers:\n"
	here, others := numbered(fileWaiver("here"), 50), numbered(fileWaiver("other-TEAM-N"), 50)
	file, folder := enforce+here, []string{enforce + here}
	for team := range 99 {
		items := strings.ReplaceAll(others, "TEAM", fmt.Sprint(team))
		file, folder = file+items, append(folder, "waivers:\n"+items)
	}
	return map[string][]benchSubject{
		"waivers": {
			{name: "baseline", config: items, policy: "errors_as_warnings = true"},
			{name: "audited", config: items, policy: waivers, env: []string{"VALIDATION_REPORT=report.jsonl", "VALIDATION_REPORT_ALL=true"}},
		},
		"policy": {
			{name: "baseline", config: warnings},
			{name: "file", config: warnings, files: []string{file}, env: []string{"VALIDATION_STACK=here"}},
			{name: "folder", config: warnings, files: folder, env: []string{"VALIDATION_STACK=here"}},
		},
		"lists": {
			{name: "baseline", config: `resource "terraform_data" ` + fifty + "lifecycle {" + numbered(benchPrecondition, 20) + "}\n}\n"},
			{name: "rules", config: `resource "validation_rules" ` + fifty + blocks + "}\n"},
			{name: "unstored", config: `resource "validation_errors" ` + fifty + "store_rules = false\n" + blocks + "}\n"},
			{name: "resource", config: `resource "validation_errors" ` + fifty + blocks + "}\n"},
			{name: "data", config: `data "validation_errors" ` + fifty + blocks + "}\n"},
		},
		"count":  singles(strings.NewReplacer(`"cN" {`, "\"c\" {\ncount = 1000", "Check N", "Check ${count.index}", "N", "count.index").Replace),
		"blocks": singles(func(block string) string { return numbered(block, 1000) }),
	}
}

func numbered(template string, copies int) string {
	var all strings.Builder
	for n := range copies {
		all.WriteString(strings.ReplaceAll(template, "N", fmt.Sprint(n)))
	}
	return all.String()
}

// BenchmarkPlan reports the CPU time of a plan as a multiple of the baseline's.
// Each round plans every subject of a layout, and the median ratio is reported.
func BenchmarkPlan(b *testing.B) {
	layouts := benchLayouts()
	for _, c := range every {
		if !c.hasTerraformData() {
			b.Fatalf("the baseline needs terraform_data, which %s lacks: name a CLI from 1.4 on with TF=", c)
		}
		for _, layout := range slices.Sorted(maps.Keys(layouts)) {
			for _, state := range []string{"new", "applied"} {
				b.Run(fmt.Sprintf("%s/%s/%s", c, layout, state), func(b *testing.B) { benchPlan(b, c, layouts[layout], state) })
			}
		}
	}
}

func benchPlan(b *testing.B, c cli, subjects []benchSubject, state string) {
	workspaces := make([]*workspace, len(subjects))
	for i, subject := range subjects {
		workspaces[i] = newWorkspace(b, c).with(subject.env...)
		if subject.policy != "" {
			workspaces[i].setPolicy(subject.policy)
		}
		if len(subject.files) == 1 {
			workspaces[i] = workspaces[i].underPolicy(subject.files[0])
		} else if subject.files != nil {
			workspaces[i] = workspaces[i].underFolder("policy", subject.files...)
		}
		workspaces[i].init("variable \"limit\" { default = 1000 }\n" + subject.config)
		if state == "applied" {
			workspaces[i].apply().succeeds()
		}
	}
	ratios := make([][]float64, len(workspaces))
	for b.Loop() {
		seconds := make([]float64, len(workspaces))
		for i, w := range workspaces {
			// The CLI waits for its providers, so their time is part of its own.
			seconds[i] = w.plan().succeeds().cpuSeconds()
			ratios[i] = append(ratios[i], seconds[i]/seconds[0])
		}
	}
	b.ReportMetric(0, "ns/op")
	for i := 1; i < len(ratios); i++ {
		b.ReportMetric(median(ratios[i]), subjects[i].name+"/baseline")
	}
}

func (r result) cpuSeconds() float64 {
	return (r.process.UserTime() + r.process.SystemTime()).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
