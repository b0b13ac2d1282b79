// Package metrics publishes a node's figures in Prometheus's format.
package metrics

import (
	"context"
	"database/sql"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics counts requests.
type Metrics struct {
	requests, refusals *prometheus.CounterVec
	durations          *prometheus.HistogramVec
}

// New returns counts of zero.
func New() *Metrics {
	return &Metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "wenji_requests_total", Help: "Requests answered."}, []string{"route", "status"}),
		refusals: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "wenji_refusals_total", Help: "Errors told, with any rate limit's rule."}, []string{"code", "rule"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "wenji_request_seconds", Help: "Time to answer.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
		}, []string{"route"}),
	}
}

// Answered counts a request. Routes, codes and rules are ours, never a visitor's, so there are only so many.
func (m *Metrics) Answered(route string, status int, took time.Duration, code, rule string) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route).Observe(took.Seconds())
	if code != "" {
		m.refusals.WithLabelValues(code, rule).Inc()
	}
}

// Figure is one value that is read when it is asked for. One whose name ends in "_total" only grows.
type Figure struct {
	Name, Help string
	Value      float64
	Labels     map[string]string
}

type reader func(context.Context) []Figure

func (reader) Describe(chan<- *prometheus.Desc) {}

func (read reader) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	for _, f := range read(ctx) {
		kind := prometheus.GaugeValue
		if strings.HasSuffix(f.Name, "_total") {
			kind = prometheus.CounterValue
		}
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("wenji_"+f.Name, f.Help, nil, f.Labels), kind, f.Value)
	}
}

// Handler serves the counts, with those of the process, of some pools, and of read.
func (m *Metrics) Handler(pools map[string]*sql.DB, read func(context.Context) []Figure) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.requests, m.refusals, m.durations, reader(read), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for name, pool := range pools {
		registry.MustRegister(collectors.NewDBStatsCollector(pool, name))
	}
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}
