"""Runs empty Optuna trials on PostgreSQL, and prints how many ended each second.

This is Optuna at its quickest: the random sampler, no pruner, no heartbeat and no logging. The
clock starts once every process has loaded the study and run one trial.
"""

import argparse
import multiprocessing
import time
from functools import partial
from multiprocessing.synchronize import Barrier

import optuna
import psycopg2


def open_storage(database: str) -> optuna.storages.RDBStorage:
    return optuna.storages.RDBStorage(
        "postgresql+psycopg2://", engine_kwargs={"creator": partial(psycopg2.connect, database)}
    )


def objective(trial: optuna.Trial, points: int) -> float:
    trial.suggest_float("lr", 1e-4, 1e-2)
    for step in range(points):
        trial.report(1 / (step + 1), step)
    return 1.0


def work(database: str, name: str, trials: int, points: int, barrier: Barrier) -> None:
    study = optuna.load_study(
        study_name=name,
        storage=open_storage(database),
        sampler=optuna.samplers.RandomSampler(),
        pruner=optuna.pruners.NopPruner(),
    )
    study.optimize(partial(objective, points=1), n_trials=1)
    barrier.wait()
    study.optimize(partial(objective, points=points), n_trials=trials)
    barrier.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="a libpq connection string")
    parser.add_argument("workers", type=int)
    parser.add_argument("trials", type=int, help="for each worker")
    parser.add_argument("points", type=int, help="reported by each trial")
    args = parser.parse_args()

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    storage = open_storage(args.database)
    study = optuna.create_study(storage=storage)
    storage.remove_session()
    storage.engine.dispose()  # A connection must not be shared with the forked processes.

    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(args.workers + 1, timeout=600)
    task = (args.database, study.study_name, args.trials, args.points, barrier)
    for _ in range(args.workers):
        context.Process(target=work, args=task, daemon=True).start()
    barrier.wait()
    start = time.perf_counter()
    barrier.wait()
    print(args.workers * args.trials / (time.perf_counter() - start))


if __name__ == "__main__":
    main()
