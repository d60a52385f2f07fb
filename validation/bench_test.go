package validation

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

var listSizes = []int{100, 1_000, 10_000}

// listPlanner returns the provider's part in a plan of an unchanged list, which is
// to validate it and plan it. Fired warnings share a summary, so they are merged.
func listPlanner(b *testing.B, typeName string, fired bool, size int, ignored ...string) func() {
	rules := make([]cty.Value, size)
	for i := range rules {
		rules[i] = withAll(ruleValue(cty.BoolVal(fired), "Disk is not encrypted"), map[string]cty.Value{
			argDetails: cty.StringVal(fmt.Sprint("Disk ", i)), argCode: cty.StringVal("storage.disks.not_encrypted"),
		})
	}
	vt := validatorTypes[typeName]
	config := configOf(vt, rules...)
	c := client{b, NewServer(), typeName}
	c.configure("", map[string]cty.Value{argIgnoreWarnings: stringList(ignored...)})
	plan := c.planRequest(vt.state(vt.decode(config), setup{}, cty.NullVal(config.Type()), cty.StringVal("x"), true), config)
	validate := &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: plan.Config}
	return func() {
		_, err := c.server.ValidateResourceTypeConfig(b.Context(), validate)
		c.must(err)
		resp, err := c.server.PlanResourceChange(b.Context(), plan)
		c.must(err)
		if (len(resp.Diagnostics) > 0) != fired {
			b.Fatalf("got %d diagnostics", len(resp.Diagnostics))
		}
	}
}

func BenchmarkList(b *testing.B) {
	for _, load := range []struct {
		name, typeName string
		fired          bool
	}{
		{"none-fired", "validation_errors", false},
		{"errors-fired", "validation_errors", true},
		{"warnings-fired", "validation_warnings", true},
	} {
		planners := make([]func(), len(listSizes))
		for i, size := range listSizes {
			planners[i] = listPlanner(b, load.typeName, load.fired, size)
			b.Run(fmt.Sprint(load.name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					planners[i]()
				}
			})
		}
		b.Run(load.name+"/growth", func(b *testing.B) { benchGrowth(b, planners) })
	}
}

// benchGrowth reports each size's time as a multiple of the size before. The sizes
// take turns, at 10,000 rules a turn, so that a busy machine slows them alike.
func benchGrowth(b *testing.B, planners []func()) {
	perPlan := make([]float64, len(listSizes))
	for b.Loop() {
		for i, size := range listSizes {
			plans := 10_000 / size
			for range plans {
				perPlan[i] += seconds(planners[i]) / float64(plans)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for i := 1; i < len(listSizes); i++ {
		b.ReportMetric(perPlan[i]/perPlan[i-1], fmt.Sprintf("%d/%d", listSizes[i], listSizes[i-1]))
	}
}

// BenchmarkPatterns reports what 1,000 patterns cost a list of 1,000 true warnings,
// as a multiple of its time with one pattern. None matches, which is the most work.
func BenchmarkPatterns(b *testing.B) {
	for name, format := range map[string]string{
		"suffix": "*.old_name_%d", "infix": "*.old_name_%d.*", "summary": "summary:*is not*number %d",
		"long": strings.Repeat("*s", 500) + "*%d*",
	} {
		patterns := make([]string, 1_000)
		for i := range patterns {
			patterns[i] = fmt.Sprintf(format, i)
		}
		one, many := listPlanner(b, "validation_warnings", true, 1_000, patterns[0]), listPlanner(b, "validation_warnings", true, 1_000, patterns...)
		b.Run(name, func(b *testing.B) {
			var withOne, withMany float64
			for b.Loop() {
				withOne, withMany = withOne+seconds(one), withMany+seconds(many)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(withMany/withOne, "1000/1")
		})
	}
}

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
