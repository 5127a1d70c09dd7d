package signal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"html"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// MaxEntries is how many of a feed's entries are read, the newest first.
const MaxEntries = 100

var errNotFeed = errors.New("it is not RSS, Atom or JSON Feed")

// ReadFeed reads the entries of an RSS, Atom or JSON feed.
func ReadFeed(body []byte) (entries []Signal, err error) {
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); bytes.HasPrefix(body, []byte("{")) {
		entries, err = readJSONFeed(body)
	} else {
		entries, err = readXMLFeed(body)
	}
	for i, e := range entries {
		entries[i].Text = unmarked(e.Text)
		entries[i].Title = cmp.Or(strings.TrimSpace(html.UnescapeString(e.Title)), entries[i].Text, e.URL)
		entries[i].Key = cmp.Or(strings.TrimSpace(e.Key), e.URL, e.Title+e.Text)
	}
	entries = slices.DeleteFunc(entries, func(e Signal) bool { return e.Title == "" })
	slices.SortStableFunc(entries, func(a, b Signal) int { return b.At.Compare(a.At) })
	return entries[:min(len(entries), MaxEntries)], err
}

func readJSONFeed(body []byte) (entries []Signal, err error) {
	var feed object
	if json.Unmarshal(body, &feed) != nil || feed["items"] == nil {
		return nil, errNotFeed
	}
	for _, item := range feed.list("items") {
		entries = append(entries, Signal{
			Key: item.text("id"), Title: item.text("title"), Text: item.text("summary", "content_text", "content_html"),
			URL: item.text("url", "external_url"), At: readTime(item.text("date_published", "date_modified")),
		})
	}
	return entries, nil
}

// xmlEntry has the fields of both RSS's item and Atom's entry.
type xmlEntry struct {
	GUID string `xml:"guid"`
	ID   string `xml:"id"`
	// Titles holds those of extensions too, such as media:title.
	Titles []struct {
		XMLName xml.Name
		Text    string `xml:",chardata"`
	} `xml:"title"`
	Description string `xml:"description"`
	Summary     string `xml:"summary"`
	Content     string `xml:"content"`
	PubDate     string `xml:"pubDate"`
	Date        string `xml:"date"`
	Published   string `xml:"published"`
	Updated     string `xml:"updated"`
	Links       []struct {
		Href string `xml:"href,attr"`
		Rel  string `xml:"rel,attr"`
		Text string `xml:",chardata"`
	} `xml:"link"`
}

func readXMLFeed(body []byte) (entries []Signal, err error) {
	var feed struct {
		XMLName xml.Name
		RSS     []xmlEntry `xml:"channel>item"`
		RDF     []xmlEntry `xml:"item"`
		Atom    []xmlEntry `xml:"entry"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, charset.NewReaderLabel
	if decoder.Decode(&feed) != nil || !slices.Contains([]string{"rss", "RDF", "feed"}, feed.XMLName.Local) {
		return nil, errNotFeed
	}
	for _, e := range slices.Concat(feed.RSS, feed.RDF, feed.Atom) {
		entry := Signal{
			Key: cmp.Or(e.GUID, e.ID), Text: cmp.Or(e.Description, e.Summary, e.Content),
			At: readTime(cmp.Or(e.PubDate, e.Published, e.Updated, e.Date)),
		}
		for _, title := range e.Titles {
			if entry.Title == "" || title.XMLName.Space == feed.XMLName.Space {
				entry.Title = title.Text
			}
		}
		for _, link := range e.Links {
			if link.Rel == "" || link.Rel == "alternate" {
				entry.URL = cmp.Or(entry.URL, link.Href, strings.TrimSpace(link.Text))
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

var markup = regexp.MustCompile(`(?is)<(?:script|style)\b.*?</(?:script|style)>|</?[a-z!][^<>]*>`)

// unmarked makes HTML readable. It is not what makes it safe: a signal is only ever shown as text.
func unmarked(text string) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(text, " "))), " ")
}
