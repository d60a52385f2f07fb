package validation

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
)

var lineTime = regexp.MustCompile(`"time":"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"`)

// reporting configures a client to write a report, and returns the report's path.
func reporting(t *testing.T, c client) string {
	path := filepath.Join(t.TempDir(), "report.jsonl")
	t.Setenv(envReport, path+"\r")
	c.configure("1.15.5", map[string]cty.Value{argIgnoreWarnings: stringList("quiet")})
	return path
}

func (c client) readFile(path string) string {
	content, err := os.ReadFile(path)
	c.must(err)
	return string(content)
}

func TestAPlanAppendsALineForEachTrueRule(t *testing.T) {
	t.Chdir(t.TempDir())
	directory, _ := json.Marshal(os.Getenv("PWD"))
	config := configOf(validatorTypes["validation_warnings"],
		withAll(ruleValue(cty.True, " <a> & \"b\"\n[red]"), map[string]cty.Value{argDetails: cty.StringVal(""), argCode: cty.StringVal("quiet")}),
		ruleValue(cty.False, "False"),
		ruleValue(lateBool, "Unknown"),
		with(ruleValue(cty.True, ""), argSummary, lateText),
	)
	start := `{"time":"T","directory":` + string(directory) + `,"stack":null,"type":"validation_warnings","form":"resource",`
	want := start + `"code":"quiet","summary":" <a> & \"b\"\n[red]","details":"","severity":"warning","outcome":"ignored","setting":"ignore_warnings",` +
		`"reason":null,"expires":null,"quiet":false,"outcome_without_policy":"ignored","waivable":true,"code_unknown":false}` + "\n" +
		start + `"code":null,"summary":null,"details":null,"severity":"warning","outcome":"warning","setting":null,` +
		`"reason":null,"expires":null,"quiet":false,"outcome_without_policy":"warning","waivable":true,"code_unknown":false}` + "\n"
	for name, server := range bothServers() {
		c := client{t, server, "validation_warnings"}
		path := reporting(t, c)
		c.plan(cty.NullVal(config.Type()), config)
		c.configure("1.15.5", map[string]cty.Value{argIgnoreWarnings: stringList("quiet")})
		c.plan(cty.NullVal(config.Type()), config)
		if got := lineTime.ReplaceAllString(c.readFile(path), `"time":"T"`); got != want+want {
			t.Errorf("%s: got\n%swant twice\n%s", name, got, want)
		}
	}
}

func TestTheFullReportHasEveryPatternAndEveryRule(t *testing.T) {
	t.Chdir(t.TempDir())
	rule := func(condition cty.Value, code string) cty.Value {
		return withAll(ruleValue(condition, "S"), map[string]cty.Value{argDetails: cty.StringVal("D"), argCode: cty.StringVal(code)})
	}
	vt := validatorTypes["validation_errors"]
	config := configOf(vt, rule(cty.True, "a@new"), rule(cty.True, "a@old"), rule(cty.False, "b"), rule(lateBool, "c"), rule(cty.False, ""))
	const none, ofRule = `"reason":null,"expires":null`, `"type":"validation_errors","form":"resource","code":`
	const star = `{"setting":"promote_warnings","pattern":"*"}`
	own := func(outcome string, waivable, codeUnknown bool) string {
		return fmt.Sprintf(`,"outcome_without_policy":%q,"waivable":%t,"code_unknown":%t`, outcome, waivable, codeUnknown)
	}
	want := []string{
		`"type":"pattern","setting":"VALIDATION_ENFORCE","pattern":"securty.*",` + none,
		`"type":"pattern","setting":"promote_warnings","pattern":"*",` + none,
		`"type":"pattern","setting":"promote_warnings","pattern":"! b",` + none,
		`"type":"pattern","setting":"waiver","pattern":"a@old","reason":"Why","expires":"2001-01-01T00:00:00Z"`,
		`"type":"pattern","setting":"waiver","pattern":"*@new","reason":"Why","expires":null`,
		ofRule + `"a@new","summary":"S","details":"D","severity":"error","outcome":"warning","setting":"waiver","reason":"Why","expires":null,` +
			`"quiet":false,"matches":[` + star + `,{"setting":"waiver","pattern":"*@new"}]` + own("warning", true, false),
		ofRule + `"a@old","summary":"S","details":"D","severity":"error","outcome":"error","setting":null,"reason":"Why","expires":"2001-01-01T00:00:00Z",` +
			`"quiet":false,"matches":[` + star + `,{"setting":"waiver","pattern":"a@old"}]` + own("error", true, false),
		ofRule + `"b","summary":null,"summary_unknown":false,"details":null,"severity":"error","outcome":"passed","setting":null,` + none +
			`,"quiet":false,"matches":[` + star + `,{"setting":"promote_warnings","pattern":"! b"}]` + own("passed", false, false),
		ofRule + `"c","summary":null,"summary_unknown":false,"details":null,"severity":"error","outcome":"unknown","setting":null,` + none +
			`,"quiet":false,"matches":[` + star + `]` + own("unknown", false, false),
		ofRule + `"","summary":null,"summary_unknown":false,"details":null,"severity":"error","outcome":"passed","setting":null,` + none +
			`,"quiet":false,"matches":[` + star + `]` + own("passed", false, false),
		ofRule + `null,"summary":null,"summary_unknown":true,"details":null,"severity":"error","outcome":"unknown","setting":null,` + none +
			`,"quiet":false,"matches":[]` + own("unknown", false, true),
	}
	for name, server := range bothServers() {
		setEnv(t, map[string]string{envReport: name, envReportAll: "true", envEnforce: " securty.* ", envPromoteSome: "hidden", envStack: " shop/prod\n"})
		c := client{t, server, vt.name}
		c.configure("", map[string]cty.Value{
			argPromoteWarnings: stringList("*", "! b"),
			blockWaiver:        waivers(waiver("a@old", past), waiver("*@new", nullText), with(waiver("", future), argRule, lateText), waiver("b", lateText)),
		})
		c.plan(cty.NullVal(config.Type()), config)
		t.Setenv(envEnforce, "")
		c.configure("", map[string]cty.Value{argPromoteWarnings: stringList()})
		c.plan(cty.NullVal(config.Type()), with(config, "error", unknownAll))
		got := regexp.MustCompile(`(?m)^\{`+lineTime.String()+`,"directory":"[^"]+","stack":"shop/prod",|\}$`).ReplaceAllString(c.readFile(name), "")
		for _, field := range regexp.MustCompile(`"(\w+)":`).FindAllStringSubmatch(c.readFile(name), -1) {
			if !strings.Contains(guide(t, "reports"), "`"+field[1]+"`") {
				t.Fatalf("the manual lacks the field %s", field[1])
			}
		}
		if want := strings.Join(want, "\n") + "\n"; got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}

func TestTheReportIsMadeEmptyAndPrivate(t *testing.T) {
	info, err := os.Stat(reporting(t, client{t: t, server: NewServer()}))
	if err != nil || info.Size() != 0 || info.Mode() != 0o600 {
		t.Fatalf("got %+v and %v", info, err)
	}
}

func TestAReportThatCanNoLongerBeWrittenFailsEvenALenientRun(t *testing.T) {
	t.Setenv(envDemote, "true")
	config := configOf(validatorTypes["validation_error"], ruleValue(cty.True, "Stop"))
	for name, server := range bothServers() {
		c := client{t, server, "validation_error"}
		c.must(os.RemoveAll(filepath.Dir(reporting(t, c))))
		for _, got := range []reply{c.plan(cty.NullVal(config.Type()), config), c.read(config)} {
			if len(got.errors) != 1 || !strings.HasPrefix(got.errors[0], "Cannot write the report") {
				t.Errorf("%s: got %q", name, got.errors)
			}
		}
	}
}

func TestARuleThatPassesDoesNotNeedTheReport(t *testing.T) {
	c := client{t, NewServer(), "validation_error"}
	c.must(os.RemoveAll(filepath.Dir(reporting(t, c))))
	if got := c.read(configOf(validatorTypes[c.typeName], ruleValue(cty.False, "Fine"))); len(got.errors) != 0 {
		t.Errorf("got %q", got.errors)
	}
}

func TestTheFullReportDoesNotStartIfAnySettingIsRefused(t *testing.T) {
	for name, value := range map[string]string{envEnforce: "a b", envDemote: "maybe", envWaive: "!a", envPolicy: "{}"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "report.jsonl")
			setEnv(t, map[string]string{envReport: path, envReportAll: "true", envPromoteSome: "a", name: value})
			_, diags := newSetup(settingsOf(nil))
			if got := (client{t: t}).readFile(path); len(diags) != 1 || got != "" {
				t.Fatalf("got %q and the report %s", describe(diags), got)
			}
		})
	}
}

func TestAReportThatCannotBeOpenedIsRefusedOnce(t *testing.T) {
	setEnv(t, map[string]string{envReport: ".", envReportAll: "true", envPromoteSome: "a"})
	if _, diags := newSetup(settingsOf(nil)); len(diags) != 1 {
		t.Fatalf("got %q", describe(diags))
	}
}
