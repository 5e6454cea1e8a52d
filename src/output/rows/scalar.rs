//! Spells a Parquet value for CSV or JSON. Dates and times follow ISO 8601.

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, NaiveDateTime};
use parquet::basic::Type as Physical;

use super::field::{Field, utf8};
use crate::output::parquet::shape::Scalar;

const NANOSECONDS: i64 = 1_000_000_000;
const SECONDS_A_DAY: i64 = 86_400;
/// The Julian number of 1 January 1970.
const JULIAN_EPOCH: i64 = 2_440_588;

/// `value` is a [packed](crate::packed) slot's, where numbers are decimal text.
pub fn field_of<'a>(value: &'a [u8], physical: Physical, scalar: &Scalar) -> Result<Field<'a>> {
    let integer = || anyhow::Ok(utf8(value)?.parse::<i64>()?);
    let json = |text: String| Field::Json(text.into_bytes().into());
    let text = |text: String| Field::Text(text.into_bytes().into());
    Ok(match *scalar {
        // `augment` has moved a blank here from a column that may hold nulls.
        Scalar::Integer { .. } | Scalar::Float if value.is_empty() => Field::NULL,
        Scalar::Bool | Scalar::Integer { is_signed: true, .. } => Field::Json(value.into()),
        Scalar::Integer { bits: 64, .. } => json((integer()? as u64).to_string()),
        Scalar::Integer { .. } => json((integer()? as u32).to_string()),
        Scalar::Float => float(utf8(value)?.parse()?)?,
        Scalar::HalfFloat => float(half::f16::from_le_bytes(value.try_into()?).into())?,
        Scalar::Decimal { scale, .. } if matches!(physical, Physical::INT32 | Physical::INT64) => {
            json(decimal(integer()?.into(), scale))
        }
        Scalar::Decimal { scale, .. } => {
            ensure!(value.len() <= size_of::<i128>(), "it has over 38 digits");
            let sign = if value.first().is_some_and(|&high| high >= 0x80) { -1 } else { 0 };
            json(decimal(value.iter().fold(sign, |sum, &byte| sum << 8 | i128::from(byte)), scale))
        }
        Scalar::Text | Scalar::Bytes => Field::Text(utf8(value)?.as_bytes().into()),
        Scalar::Uuid => {
            let hex = format!("{:032x}", u128::from_be_bytes(value.try_into()?));
            text([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"))
        }
        Scalar::Date => text(moment(integer()? * SECONDS_A_DAY, 1)?.date().to_string()),
        Scalar::Time { per_second } => text(moment(integer()?, per_second)?.time().to_string()),
        Scalar::Timestamp { per_second, is_utc } => {
            text(format!("{:?}{}", moment(integer()?, per_second)?, if is_utc { "Z" } else { "" }))
        }
        Scalar::JulianTimestamp => {
            let (time, day) = value.split_first_chunk().context("it is damaged")?;
            let days = i64::from(i32::from_le_bytes(day.try_into()?)) - JULIAN_EPOCH;
            let time = moment(i64::from_le_bytes(*time), NANOSECONDS)?.time();
            text(format!("{:?}", moment(days * SECONDS_A_DAY, 1)?.date().and_time(time)))
        }
        Scalar::Other(ref name) => bail!("its type, {name}, has no text"),
    })
}

/// pandas has NaN for a missing number.
fn float<'a>(value: f64) -> Result<Field<'a>> {
    ensure!(!value.is_infinite(), "it is infinite, which only Parquet holds");
    Ok(if value.is_nan() {
        Field::NULL
    } else {
        Field::Json(format!("{value:?}").into_bytes().into())
    })
}

fn decimal(units: i128, scale: i32) -> String {
    let scale = scale.max(0) as usize;
    let mut text = format!("{:01$}", units.unsigned_abs(), scale + 1);
    if scale > 0 {
        text.insert(text.len() - scale, '.');
    }
    if units < 0 { format!("-{text}") } else { text }
}

/// The time this many ticks after the start of 1970.
fn moment(ticks: i64, per_second: i64) -> Result<NaiveDateTime> {
    let nanoseconds = ticks.rem_euclid(per_second) * (NANOSECONDS / per_second);
    let moment = DateTime::from_timestamp(ticks.div_euclid(per_second), nanoseconds as u32);
    Ok(moment.context("its year is out of range")?.naive_utc())
}
