fn descend(depth: i64) -> usize {
    let frame = std::hint::black_box([0; 4]);
    if depth == 0 {
        return 0;
    }
    descend(depth - 1) + std::hint::black_box(&frame)[1]
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut strength = [0u32].repeat(32);
    let mut best = [descend(400000), 16];
    for (team, word) in input.split_whitespace().enumerate() {
        strength[team] = word.parse().unwrap(); // stores
        if strength[team] > strength[best[team / 16]] {
            best[team / 16] = team;
        }
    }
    #[cfg(ONLINE_JUDGE)]
    println!("{}", best[usize::from(strength[best[0]] > strength[best[1]])] + 1);
}
