//! The library's functions on the samples in `data/`, on one thread.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use lanedoku::{Outcome, Puzzle};

fn lines_of(name: &str) -> Vec<String> {
    let path = format!("{}/data/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).expect("the sample exists").lines().map(String::from).collect()
}

fn puzzles_of(name: &str) -> Vec<Puzzle> {
    lines_of(name).iter().map(|line| line.parse().expect("the sample is sound")).collect()
}

fn result_line(outcome: Outcome) -> String {
    match outcome {
        Outcome::Solved(solution) => solution.to_string(),
        other => format!("{other:?}").to_lowercase(),
    }
}

fn solving(criterion: &mut Criterion) {
    for name in ["easy", "minimal", "hard", "ambiguous", "unsolvable"] {
        let puzzles = puzzles_of(name);
        let results: Vec<_> =
            lanedoku::solve_batch(&puzzles).into_iter().map(result_line).collect();
        assert_eq!(results, lines_of(&format!("{name}.answers")), "answers come before timing");

        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function("solve_batch", |bencher| {
            bencher.iter(|| lanedoku::solve_batch(black_box(&puzzles)))
        });
        group.bench_function("solve", |bencher| {
            bencher.iter(|| puzzles.iter().map(lanedoku::solve).collect::<Vec<_>>());
        });
        group.finish();
    }
}

fn counting_and_generating(criterion: &mut Criterion) {
    let puzzles = puzzles_of("ambiguous");
    let count_all =
        || puzzles.iter().map(|puzzle| lanedoku::count(puzzle, 1_000_000)).collect::<Vec<_>>();
    let generate = || lanedoku::generate(black_box(2)).take(puzzles.len()).collect::<Vec<_>>();
    assert_eq!(
        count_all().iter().map(u64::to_string).collect::<Vec<_>>(),
        lines_of("ambiguous.counts")
    );
    assert_eq!(generate(), puzzles_of("minimal"));

    let mut group = criterion.benchmark_group("suites");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function("count", |bencher| bencher.iter(count_all));
    group.bench_function("generate", |bencher| bencher.iter(generate));
    group.finish();
}

fn main() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("no pool exists yet");
    let mut criterion = Criterion::default().configure_from_args();
    solving(&mut criterion);
    counting_and_generating(&mut criterion);
    criterion.final_summary();
}
