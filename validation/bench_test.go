package validation

import (
	"fmt"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/check"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

var listSizes = []int{100, 1_000, 10_000}

// listPlanner returns the provider's part in a plan of an unchanged list, which is
// to validate it and plan it. Fired warnings share a summary, so they are merged.
func listPlanner(b *testing.B, typeName string, fired bool, size int) func() {
	rules := make([]cty.Value, size)
	for i := range rules {
		rules[i] = with(ruleValue(cty.BoolVal(fired), "Disk is not encrypted"), argDetails, cty.StringVal(fmt.Sprint("Disk ", i)))
	}
	k := kinds[typeName]
	config := configOf(k, rules...)
	c := client{b, NewServer(), typeName}
	plan := c.planRequest(k.state(k.decode(config), check.Config{}, cty.StringVal("x")), config)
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
			plans, start := 10_000/size, time.Now()
			for range plans {
				planners[i]()
			}
			perPlan[i] += time.Since(start).Seconds() / float64(plans)
		}
	}
	b.ReportMetric(0, "ns/op")
	for i := 1; i < len(listSizes); i++ {
		b.ReportMetric(perPlan[i]/perPlan[i-1], fmt.Sprintf("%d/%d", listSizes[i], listSizes[i-1]))
	}
}
