"""Holds many games, and moves each by one action. A game's kernel fills in `act` and `observe`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import prefetch
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of, contents_of
from cython.cimports.lattjo_cli.core.kernels.generator import seeded
from cython.cimports.libc.stdint import int8_t, int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memcpy, memset


@cython.cclass
class EnvironmentKernel:
    def __init__(self, encoder, kernels):
        """The games take turns on one playout kernel, unless each needs its own for its history."""
        self.kernels, self.kernel = kernels, kernels[0]
        self.observation_size, self.action_count = encoder.observation_size, encoder.action_count

    def __dealloc__(self):
        index: int64_t
        for index in range(self.count):
            free(self.slots[index].log)
        free(self.slots)
        free(self.positions)

    def act(self, action):
        """Add a legal action to `code`. Returns whether that is now the code of a whole move."""
        return True

    def observe(self, observation, mask):
        """Set the ones in two rows of zeros."""

    def show(self, observation, mask):
        memset(observation, 0, self.observation_size)
        memset(mask, 0, self.action_count)
        self.observe(observation, mask)
        if self.kernel.playout.over:
            memset(mask, 0, self.action_count)

    def rows(self, state, begun) -> tuple[bytearray, bytearray]:
        """The observation and the mask of any position, for a kernel that holds no games."""
        observation, mask = bytearray(self.observation_size), bytearray(self.action_count)
        self.kernel.set_start(state)
        self.kernel.reset(0)
        self.code = 0
        for action in begun:
            self.act(action)
        self.show(observation, mask)
        return observation, mask

    def start(self, state, count: int64_t, seed: uint64_t, limit: int64_t, arrays):
        """`arrays` are those of the batch, in its order. Each step writes over them."""
        self.slots = cython.cast(cython.pointer(Slot), calloc(count, cython.sizeof(Slot)))
        self.positions = cython.cast(cython.p_char, calloc(count, self.kernel.position_size))
        if not (self.slots and self.positions):
            raise MemoryError
        self.count, self.seed, self.limit, self.arrays = count, seed, limit, arrays
        for kernel in self.kernels:
            kernel.set_start(state)
        self.step(None)

    def remember(self, slot):
        if slot.logged == slot.room:
            grown: cython.p_void = realloc(slot.log, 16 * slot.room + 512)
            if not grown:
                raise MemoryError
            slot.log, slot.room = cython.cast(cython.pointer(uint64_t), grown), 2 * slot.room + 64
        slot.log[slot.logged] = self.code
        slot.logged += 1
        return 0

    def first_illegal(self, actions) -> int:
        """The actions have 64 bits each. It gives -1 if all are legal."""
        index: int64_t
        taken = cython.cast(cython.pointer(uint64_t), contents_of(actions))
        masks = cython.cast(cython.pointer(uint8_t), address_of(self.arrays[1]))
        for index in range(self.count):
            if taken[index] >= cython.cast(uint64_t, self.action_count):
                return index
            if not masks[index * self.action_count + taken[index]]:
                return index
        return -1

    def step(self, actions):
        """The actions are legal. With none, the first games begin."""
        index: int64_t
        seat: cython.int
        players: cython.int = self.kernel.players
        # A game that has its own kernel stays in it, and nothing is copied.
        size: int64_t = self.kernel.position_size if len(self.kernels) == 1 else 0
        begins: cython.bint = actions is None
        taken = cython.declare(cython.pointer(int64_t), cython.NULL)
        if not begins:
            taken = cython.cast(cython.pointer(int64_t), contents_of(actions))
        observations = cython.cast(cython.pointer(uint8_t), address_of(self.arrays[0]))
        masks = cython.cast(cython.pointer(uint8_t), address_of(self.arrays[1]))
        movers = cython.cast(cython.pointer(int8_t), address_of(self.arrays[2]))
        rewards = cython.cast(cython.p_float, address_of(self.arrays[3]))
        terminated = cython.cast(cython.pointer(uint8_t), address_of(self.arrays[4]))
        truncated = cython.cast(cython.pointer(uint8_t), address_of(self.arrays[5]))
        memset(rewards, 0, self.count * players * cython.sizeof(cython.float))

        for index in range(self.count):
            slot: cython.pointer(Slot) = self.slots + index
            if index + 4 < self.count and slot[4].log:
                prefetch(slot[4].log + slot[4].logged)
            if not size:
                self.kernel = self.kernels[index]
            playout: cython.pointer(Playout) = cython.address(self.kernel.playout)
            if not begins:
                memcpy(self.kernel.position, self.positions + index * size, size)
                playout[0], self.code = slot.playout, slot.code
                # The moves of a game that has ended are kept for one step.
                slot.logged = playout.plies
                if self.act(taken[index]):
                    self.remember(slot)
                    self.kernel.make(self.code)
                    self.code = 0
                terminated[index] = playout.over
                truncated[index] = not playout.over and playout.plies >= self.limit
                if playout.over and (playout.winner >= 0 or players == 1):
                    for seat in range(players):
                        rewards[index * players + seat] = 1 if seat == playout.winner else -1
            if begins or terminated[index] or truncated[index]:
                self.kernel.reset(seeded(self.seed, index + self.count * slot.games))
                slot.games += 1
                self.code = 0
            self.show(
                observations + index * self.observation_size, masks + index * self.action_count
            )
            movers[index] = playout.turn
            memcpy(self.positions + index * size, self.kernel.position, size)
            slot.playout, slot.code = playout[0], self.code

    def codes(self, index: int64_t) -> list[int]:
        """These are the moves of a game so far, or of the one that the last step has ended."""
        return [self.slots[index].log[ply] for ply in range(self.slots[index].logged)]
