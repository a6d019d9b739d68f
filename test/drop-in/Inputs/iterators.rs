// Prints a digest of each loop's results; with an argument, their best times in microseconds too.
use std::hint::black_box;
use std::time::Instant;

#[inline(never)]
fn filter(out: &mut [f32], input: &[f32], taps: &[f32]) {
    for (sum, window) in out.iter_mut().zip(input.windows(taps.len())) {
        *sum = window.iter().zip(taps).map(|(x, tap)| x * tap).sum();
    }
}

#[inline(never)]
fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(5381, |h: u32, &b| h.wrapping_mul(33).wrapping_add(b.into()))
}

fn time(name: &str, mut work: impl FnMut()) {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    println!("{name} {:.2}", (0..500).map(once).min().unwrap().as_secs_f64() * 1e6);
}

fn main() {
    let input: Vec<f32> = (0..15030).map(|i| (i as f32).sin()).collect();
    let taps: Vec<f32> = (0..31).map(|i| 1.0 / (i + 3) as f32).collect();
    let mut out = vec![0.0; 15000];
    filter(black_box(&mut out), black_box(&input), black_box(&taps));
    let bytes: Vec<u8> = out.iter().flat_map(|x| x.to_le_bytes()).collect();
    println!("digest {}", hash(black_box(&bytes)));
    if std::env::args().len() > 1 {
        time("filter", || filter(black_box(&mut out), black_box(&input), black_box(&taps)));
        time("hash", || _ = black_box(hash(black_box(&bytes))));
    }
}
