//! What a person reads while testing a solution, in English or Korean.
//!
//! The sentences are in `messages/`, in Fluent's syntax. A file is parsed only when a message is looked
//! for in it, so a run that has nothing to say pays nothing.

mod particles;
mod replay;
mod scenarios;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

pub use replay::replay_messages;
pub use scenarios::{translated, translated_with_values};

/// `message!("input-ends", place = name)` is that sentence in the present language. As in a struct,
/// `place` alone is short for `place = place`.
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::messages::format($id, &[
            $((stringify!($name), &$crate::messages::message!(@value $name $($value)?))),*
        ])
    };
}
pub(crate) use message;

macro_rules! catalogue {
    ($($file:literal),*) => {
        &[$([
            include_str!(concat!("../../messages/en/", $file, ".ftl")),
            include_str!(concat!("../../messages/ko/", $file, ".ftl")),
        ]),*]
    };
}
/// Each file in both languages. Those that a short command needs come first.
const FILES: &[[&str; 2]] = catalogue!(
    "input",
    "commands",
    "generate",
    "stress",
    "slips",
    "edits",
    "situations",
    "repairs",
    "replay"
);

type Bundle = FluentBundle<FluentResource>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Language {
    /// English
    #[cfg_attr(feature = "cli", value(name = "en"))]
    English,
    /// 한국어
    #[cfg_attr(feature = "cli", value(name = "ko"))]
    Korean,
}

static IS_KOREAN: AtomicBool = AtomicBool::new(false);

impl Language {
    /// Of a locale such as `ko-KR`.
    pub fn of_locale(locale: &str) -> Self {
        let is_korean = locale.split(['-', '_', '.']).next() == Some("ko");
        if is_korean { Self::Korean } else { Self::English }
    }

    pub fn present() -> Self {
        if IS_KOREAN.load(Ordering::Relaxed) { Self::Korean } else { Self::English }
    }

    /// Makes it the language of the whole process.
    pub fn choose(self) {
        IS_KOREAN.store(self == Self::Korean, Ordering::Relaxed);
    }

    /// One for each file, which is parsed when it is first reached.
    fn bundles(self) -> impl Iterator<Item = &'static Bundle> {
        static BUNDLES: [[OnceLock<Bundle>; 2]; FILES.len()] =
            [const { [OnceLock::new(), OnceLock::new()] }; FILES.len()];
        let at = self as usize;
        BUNDLES.iter().zip(FILES).map(move |(it, file)| it[at].get_or_init(|| self.parse(file[at])))
    }

    fn parse(self, file: &str) -> Bundle {
        let tag = if self == Self::Korean { "ko" } else { "en" };
        let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("it is a language tag")]);
        // The marks that isolate right-to-left text would show in a terminal.
        bundle.set_use_isolating(false);
        bundle.add_function("JOSA", particles::with_particle).expect("it is the only function");
        let resource = FluentResource::try_new(file.to_owned()).expect("the catalogue is valid");
        bundle.add_resource(resource).expect("no two messages have one name");
        bundle
    }
}

/// A value in a message. It is written as text, since Fluent's numbers are not exact beyond 2^53,
/// but one that spells a small integer can also choose a variant such as `[1]` or `[one]`.
fn value_of(text: String) -> FluentValue<'static> {
    let number = text.parse::<i32>().ok().filter(|number| number.to_string() == text);
    number.map_or_else(|| text.into(), FluentValue::from)
}

pub fn format(id: &str, values: &[(&str, &dyn ToString)]) -> String {
    let mut bundles = Language::present().bundles();
    let found = bundles.find_map(|bundle| Some((bundle, bundle.get_message(id)?.value()?)));
    let values: FluentArgs =
        values.iter().map(|(name, value)| (*name, value_of(value.to_string()))).collect();
    let mut errors = Vec::new();
    let text =
        found.map(|(bundle, pattern)| bundle.format_pattern(pattern, Some(&values), &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
    text.map_or_else(|| id.to_owned(), Into::into)
}
