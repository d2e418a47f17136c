//! Request counts and times, for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text::encode};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    durations: Family<Labels, Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        let durations = Family::<Labels, Histogram>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.000_25, 2.0, 16))
        });
        let mut registry = Registry::with_prefix("dutyref");
        registry.register_with_unit(
            "request_duration",
            "Time to a reply's first byte",
            Unit::Seconds,
            durations.clone(),
        );
        Self { registry, durations }
    }
}

impl Metrics {
    pub fn record(&self, route: &str, status: u16, took: Duration) {
        self.durations
            .get_or_create(&Labels { route: route.into(), status })
            .observe(took.as_secs_f64());
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string can't fail");
        text
    }
}
