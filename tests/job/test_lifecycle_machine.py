"""Whatever happens in whatever order, the lifecycle keeps its promises."""

from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.jobs import PEER_ERROR, job
from tests.support.world import World
from torchstep.job.diagnosis.cause import Reason
from torchstep.job.diagnosis.replica import Loss
from torchstep.job.diagnosis.verdict import Ending

PICK = st.integers(0, 5)
_ENOUGH_ROUNDS = 8


class Lifecycle(RuleBasedStateMachine):
    @initialize(
        master=st.booleans(),
        workers=st.integers(1, 3),
        policy=st.sampled_from(["Never", "OnFailure", "ExitCode", "Always"]),
        restart=st.sampled_from(["gang", "replica"]),
        limit=st.none() | st.integers(0, 3),
        last_code=st.sampled_from([0, 137]),
    )
    def create(self, master, workers, policy, restart, limit, last_code):
        options = {"settings": {"restart": restart}, "backoffLimit": limit}
        self.build = partial(job, master=master, policy=policy, **options)
        self.world = World(self.build(workers=workers))
        self.verdict, self.last_code, self.finished = None, last_code, {}
        self.crashes = self.losses = self.waited = 0

    def teardown(self):
        """However it has gone so far, a job ends if its replicas keep succeeding or crashing."""
        if not (world := getattr(self, "world", None)):
            return
        for _ in range(_ENOUGH_ROUNDS):
            world.after(61).clear().run()
            for name in [name for name, r in world.replicas.items() if r.running and not r.loss]:
                self.end(name, self.last_code)
        assert world.ending
        self.a_verdict_is_final_and_true()

    def end(self, name, code, message=""):
        replica = self.world.exit(name, code, message, look=False).replicas[name]
        self.crashes += bool(replica.failure)
        self.finished |= {name: replica} if replica.succeeded else {}
        self.world.look()

    def pick(self, number, wanted):
        names = [name for name, replica in self.world.replicas.items() if wanted(replica)]
        return names[number % len(names)] if names else None

    @rule()
    def start_all(self):
        self.world.run()

    @rule(number=PICK)
    def start(self, number):
        if name := self.pick(number, lambda replica: not replica.started and not replica.loss):
            self.world.run(name)

    @rule(number=PICK, code=st.sampled_from([0, 1, 137]), message=st.sampled_from(["", PEER_ERROR]))
    def exit(self, number, code, message):
        if name := self.pick(number, lambda replica: replica.running):
            self.end(name, code, message)

    @rule(number=PICK, abruptly=st.booleans())
    def lose(self, number, abruptly):
        if name := self.pick(number, lambda replica: replica.alive or abruptly):
            self.losses += 1
            self.world.vanish(name) if abruptly else self.world.change(
                name, disruption=Loss(Reason.DRAINED)
            )

    @rule(workers=st.integers(1, 3))
    def resize(self, workers):
        if not self.finished and not self.world.ending:
            self.world.job = self.build(workers=workers)
            self.world.look()

    @rule()
    def clear(self):
        self.world.clear()

    @rule(seconds=st.sampled_from([1, 10, 700, 2000]))
    def wait(self, seconds):
        self.waited += seconds
        self.world.after(seconds)

    @invariant()
    def a_verdict_is_final_and_true(self):
        world = self.world
        self.verdict = self.verdict or world.history.verdict
        assert world.history.verdict == self.verdict
        limit = world.job.backoff_limit or 0
        assert {
            None: True,
            Ending.SUCCEEDED: self.finished.keys() == world.job.slots.keys(),
            Ending.REPLICA_FAILED: self.crashes,
            Ending.BACKOFF_LIMIT: self.crashes > limit,
            Ending.CRASH_LOOP: self.crashes >= 3,
            Ending.REPLICA_LOST: self.losses,
            Ending.FINISH_TIMEOUT: self.finished and self.waited,
        }[world.ending]

    @invariant()
    def what_has_finished_does_not_start_again(self):
        for name, old in self.finished.items():
            new = self.world.replicas.get(name, old)
            assert new.uid == old.uid or new.attempt > old.attempt

    @invariant()
    def an_ended_job_holds_nothing(self):
        if self.world.ending:
            assert not self.world.decision.start
            assert all(r.stopped or r.leaving for r in self.world.replicas.values() if r.alive)

    @invariant()
    def attempts_never_meet(self):
        assert len({replica.attempt for replica in self.world.replicas.values()}) <= 1

    @invariant()
    def replicas_agree_on_the_jobs_size(self):
        assert len({replica.job_size for replica in self.world.replicas.values()}) <= 1

    @invariant()
    def only_crashes_count_and_within_the_limit(self):
        failures, limit = self.world.history.failures, self.world.job.backoff_limit
        assert failures.total <= self.crashes
        assert self.world.ending or limit is None or failures.total <= limit

    @invariant()
    def something_is_always_about_to_happen(self):
        world = self.world
        moving = any(r.running or r.leaving or not r.started for r in world.replicas.values())
        assert world.ending or moving or world.decision.wake_at is not None


TestLifecycle = Lifecycle.TestCase
TestLifecycle.settings = settings(max_examples=300, stateful_step_count=40)
