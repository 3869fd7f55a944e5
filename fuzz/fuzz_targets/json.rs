//! Any bytes give an error, or a problem whose tasks have ids of their own.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(problem) = brushplan::read_json(bytes) {
        let ids = problem.tasks().map(|task| problem.task_name(task)).filter(|id| !id.is_empty());
        assert_eq!(ids.collect::<std::collections::HashSet<_>>().len(), problem.tasks().len());
    }
});
