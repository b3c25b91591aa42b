package web

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"net/http"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	maxPDNBytes = 32 << 20
	maxListed   = 100_000
)

// listing names one record of a PDN file.
type listing struct {
	Game  int    `json:"game"`
	Title string `json:"title"`
	Error string `json:"error,omitempty"`
}

func listRecords(w http.ResponseWriter, r *http.Request) error {
	records, err := readRecords(w, r)
	if err != nil {
		return err
	}
	var listings []listing
	for record, fault := range records {
		if len(listings) == maxListed {
			return reply.TooLarge(fmt.Sprintf("%d games", maxListed))
		}
		entry := listing{Game: len(listings) + 1}
		if fault != nil {
			entry.Title, entry.Error = "Unreadable", fault.Error()
		} else {
			entry.Title = club.Describe(record)
		}
		listings = append(listings, entry)
	}
	if len(listings) == 0 {
		return errors.New("the text holds no game or position")
	}
	reply.JSON(w, http.StatusOK, listings)
	return nil
}

func (s *site) loadRecord(w http.ResponseWriter, r *http.Request) error {
	number, err := reply.QueryNumber(r, "game", 1)
	if err != nil {
		return err
	}
	records, err := readRecords(w, r)
	if err != nil {
		return err
	}
	record, err := nthRecord(records, number)
	if err != nil {
		return err
	}
	view, err := s.club.Load(record)
	if err == nil {
		reply.JSON(w, http.StatusCreated, view)
	}
	return err
}

func readRecords(w http.ResponseWriter, r *http.Request) (iter.Seq2[*pdn.Game, *pdn.Error], error) {
	body, err := reply.ReadBody(w, r, maxPDNBytes)
	return pdn.NewReader(bytes.NewReader(body), "").All(), err
}

func nthRecord(records iter.Seq2[*pdn.Game, *pdn.Error], number int) (*pdn.Game, error) {
	count := 0
	for record, fault := range records {
		if count++; count != number {
			continue
		}
		if fault != nil {
			return nil, fault
		}
		return record, nil
	}
	return nil, fmt.Errorf("there is no game %d: the text holds %d", number, count)
}
