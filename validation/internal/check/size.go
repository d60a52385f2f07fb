package check

import "strings"

// Without the limits on a whole list, one could be created and then never be
// planned or destroyed, because the request about it would not reach us.
const (
	mebibyte    = 1 << 20
	maxRules    = 10_000
	maxTextSize = 1 * mebibyte
	// maxRequestSize is what the plugin transport carries.
	maxRequestSize = 256 * mebibyte
	// A plan request holds a list three times.
	maxListSize = 64 * mebibyte

	// A state file adds names and indentation to the text, at most this much.
	ruleOverhead, checkOverhead = 200, 1000
	// longestEscape is the most that JSON makes of one byte: < becomes \u003c.
	longestEscape = 6
)

func (c Config) validateSize() *Message {
	size := c.sum(func(text string) int { return len(text) })
	if size > maxListSize {
		return Refuse(NoRule, "Text too long",
			"The %q blocks hold %d bytes of text, and the limit for one list is %d MiB. Split them over several lists.",
			c.Block, size, maxListSize/mebibyte)
	}
	if c.SizeInState == nil || !c.StoresRules() {
		return nil
	}
	codes, _ := c.TriggeredCodes()
	codesSize, overhead := len(strings.Join(codes, "")), checkOverhead+ruleOverhead*len(c.Rules)
	// A plan request holds the configuration and two states. An upgrade request holds one
	// state, as JSON, which is worth measuring only when it could be too large.
	request := overhead + 3*size + 2*codesSize
	if overhead+longestEscape*size > maxRequestSize {
		request = max(request, overhead+c.sum(c.SizeInState)+codesSize)
	}
	if request > maxRequestSize {
		return Refuse(NoRule, "Text too long",
			"Stored, the %q blocks would take %d bytes, and the provider reads back at most %d MiB. In a state, "+
				"<, >, & and control characters take six bytes each, and the code of a true rule stands twice. "+
				"Set store_rules = false, or split the rules over several lists.",
			c.Block, request, maxRequestSize/mebibyte)
	}
	return nil
}

func (c Config) sum(size func(text string) int) (total int) {
	for _, r := range c.Rules {
		total += size(r.Summary.V) + size(r.Details.V) + size(r.Code.V)
	}
	return total
}
