package rule

// Without the limits on a whole list, one could be created and then never be
// planned or destroyed, because the request about it would not reach us.
// A request of over 256 MiB fails with the plugin transport's own error.
const (
	mebibyte    = 1 << 20
	maxRules    = 10_000
	maxTextSize = 1 * mebibyte
	// A plan request holds a list three times.
	maxListSize = 64 * mebibyte

	// A state file adds names and indentation to the text, at most this much.
	ruleOverhead, validatorOverhead = 200, 1000
	// longestEscape is the most that JSON makes of one byte: < becomes \u003c.
	longestEscape = 6
)

// StateLimit is how large a request the plugin transport carries, and how large the CLI makes a text in a state.
type StateLimit struct {
	MaxRequest int
	SizeOf     func(text string) int
}

func (v Validator) validateSize() *Refusal {
	var texts []string
	for _, r := range v.Rules {
		texts = append(texts, r.Summary.V, r.Details.V, r.Code.V)
	}
	size := sum(texts, length)
	if size > maxListSize {
		return refuse(nil, "Text too long",
			"The %s hold %d bytes of text, and the limit for one list is %d MiB. Split them over several validators.",
			v.blocks(), size, maxListSize/mebibyte)
	}
	if v.StateLimit == nil {
		return nil
	}
	inState := v.TriggeredCodes()
	if v.StoresRules() {
		inState = append(inState, texts...)
	}
	// A plan request holds the configuration and two states. An upgrade request holds one
	// state, as JSON, which is worth measuring only when it could be too large.
	stateSize, overhead := sum(inState, length), validatorOverhead+ruleOverhead*len(v.Rules)
	request := overhead + size + 2*stateSize
	if overhead+longestEscape*stateSize > v.StateLimit.MaxRequest {
		request = max(request, overhead+sum(inState, v.StateLimit.SizeOf))
	}
	if request > v.StateLimit.MaxRequest {
		return refuse(nil, "Text too long",
			"In the state, the %s would take %d bytes, and the provider reads back at most %d MiB. There, <, >, & and "+
				"control characters take six bytes each, and triggered_codes repeats the code of each true rule. "+
				"Split the rules over several validators or, if they are stored, set store_rules = false.",
			v.blocks(), request, v.StateLimit.MaxRequest/mebibyte)
	}
	return nil
}

func length(text string) int { return len(text) }

func sum(texts []string, size func(text string) int) (total int) {
	for _, text := range texts {
		total += size(text)
	}
	return total
}
