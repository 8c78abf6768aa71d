"""One round of self-play, and learning from it.

The policy learns by PPO (Schulman and others, 2017) against a critic that sees all cards. It also
learns where the unseen cards are. The outcome network learns how the games ended, and the passing
network what each pass has brought.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy, mse_loss

from skatnet.bots.learned.games import Deals, Games, around
from skatnet.bots.learned.masks import NULL, SLOTS, Array, bits
from skatnet.bots.learned.network import Inputs, softmax
from skatnet.bots.learned.prospects import (
    FIRST_WIN,
    OUTCOMES,
    PASSING_UNIT,
    HandStage,
    outcome_inputs,
    passing_inputs,
    worth,
)

from .bidding import Auctions
from .critic import open_inputs
from .deals import make_deals
from .nets import Net

_BATCH = 2048
_TRACE = 0.8
_CLIP = 0.25
_OUTCOME_REWARDS = np.array([-0.1, 0, 0, 1, 1, 1.06, 1.12])
"""In proportion to the tournament points of a typical game."""


@dataclass
class Nets:
    policy: Net
    critic: Net
    outcome: Net
    passing: Net

    @classmethod
    def new(cls) -> "Nets":
        one, three = np.zeros(1, np.int64), np.zeros((1, 3), np.int64)
        games = Games(Deals(one, one, one == 1, three, one, three))
        return cls(
            Net(games.knowledge().inputs(), 128, 256, 4, per_card=True),
            Net(open_inputs(games), 96, 192, 1, per_card=False),
            Net(outcome_inputs(one, one, one, one, one, three), 64, 128, OUTCOMES, per_card=False),
            Net(passing_inputs(one, one, three, three), 32, 64, 1, per_card=False),
        )

    @property
    def played_with(self) -> dict[str, Net]:
        return {"policy": self.policy, "outcome": self.outcome, "passing": self.passing}


def train_round(
    nets: Nets,
    count: int,
    pace: float,
    null_share: float,
    rng: np.random.Generator,
    *,
    trusts_critic: bool,
) -> dict[str, float]:
    """`pace` falls from 1 to 0 at the end of training, and with it every step size."""
    deals, auctions, is_natural = make_deals(count, null_share, nets.outcome, nets.passing, rng)
    games = Games(deals)
    steps = [step for _card in range(30) if (step := _play_card(nets, games, rng))]
    outcomes, is_null = games.outcomes(), games.deals.game == NULL
    # Card points are a much steadier signal than winning, so they are rewarded a little too.
    progress = np.where(is_null, games.clean_tricks / 20, games.declarer_points / 120)
    following = _OUTCOME_REWARDS[outcomes] + (0.15 + 0.85 * pace) * progress - 1
    for step in reversed(steps):
        step["target"] = following[step["rows"]].copy()
        following[step["rows"]] = _TRACE * step["target"] + (1 - _TRACE) * step["value"]
    data = {key: np.concatenate([step[key] for step in steps]) for key in steps[0]}
    report = _learn_play(nets, data, pace, rng, trusts_critic)
    report["outcome loss"] = _learn_outcomes(nets.outcome, games.deals, outcomes, pace, rng)
    leads = _leads(deals, outcomes) * (auctions.winner >= 0)
    report["passing loss"] = _learn_passing(nets.passing, auctions, leads, is_natural, pace)
    won = outcomes >= FIRST_WIN
    return report | {
        "passed in": (auctions.winner < 0).mean(),
        "won": won[is_natural & (auctions.winner >= 0)].mean(),
        "Grand": (games.deals.game == 0).mean(),
        "Null": is_null.mean(),
        "Null won": won[is_null].mean(),
    }


def _play_card(nets: Nets, games: Games, rng: np.random.Generator) -> dict[str, Array] | None:
    knowledge = games.knowledge()
    legal = bits(knowledge.legal)
    slots, step = legal.argmax(axis=1), None
    rows = np.flatnonzero((legal.sum(axis=1) > 1) & games.undecided)
    if len(rows):
        seen, shown = knowledge.inputs()[rows], open_inputs(games)[rows]
        logits = np.where(legal[rows], nets.policy.guess(seen)[:, :, 0], -1e9)
        slots[rows] = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        others = around(games.hands, games.mover)[:, 1:]
        step = {
            "rows": rows,
            "planes": seen.planes,
            "facts": seen.facts,
            "open_planes": shown.planes,
            "open_facts": shown.facts,
            "legal": legal[rows],
            "slot": slots[rows],
            "chance": softmax(logits)[np.arange(len(rows)), slots[rows]].astype(np.float32),
            "side": np.where(knowledge.declarer == 0, 1, -1)[rows],
            "value": nets.critic.guess(shown)[:, 0],
            "places": np.column_stack([others, games.deals.skat & ~knowledge.buried])[rows],
        }
    games.play(slots)
    return step


def _learn_play(
    nets: Nets, data: dict[str, Array], pace: float, rng, trusts_critic: bool
) -> dict[str, float]:
    gain = (data["target"] - data["value"]) * data["side"]
    gain = torch.from_numpy((gain / gain.std()).astype(np.float32))
    for rows in np.array_split(rng.permutation(len(gain)), max(1, len(gain) // _BATCH)):
        legal, slot, chance = (torch.from_numpy(data[k][rows]) for k in ("legal", "slot", "chance"))
        output = nets.policy(Inputs(data["planes"][rows], data["facts"][rows]))
        logs = output[:, :, 0].masked_fill(~legal, -1e9).log_softmax(dim=1)
        ratio = logs.gather(1, slot[:, None])[:, 0].exp() / chance
        surrogate = torch.minimum(
            ratio * gain[rows], ratio.clamp(1 - _CLIP, 1 + _CLIP) * gain[rows]
        )
        entropy = -(logs.exp() * logs).sum(dim=1).mean()
        places = bits(data["places"][rows])
        owner = np.where(places.any(axis=1), places[:, 1] + 2 * places[:, 2], -100)
        belief = cross_entropy(
            output[:, :, 1:].transpose(1, 2), torch.from_numpy(owner).view(-1, SLOTS)
        )
        loss = -surrogate.mean() - (0.015 + 0.045 * pace) * entropy + 0.7 * belief
        if trusts_critic:
            nets.policy.learn(loss, 0.0002 + 0.005 * pace)

        value = nets.critic(Inputs(data["open_planes"][rows], data["open_facts"][rows]))[:, 0]
        error = mse_loss(value, torch.from_numpy(data["target"][rows].astype(np.float32)))
        nets.critic.learn(error, 0.0005 + 0.006 * (pace if trusts_critic else 2))
    return {"entropy": entropy.item(), "belief loss": belief.item(), "critic loss": error.item()}


def _learn_outcomes(net: Net, deals: Deals, outcomes: Array, pace: float, rng) -> float:
    picked_up = np.flatnonzero(~deals.is_hand)
    rows = np.concatenate([np.arange(len(outcomes)), picked_up])
    stages = np.where(deals.is_hand, HandStage.HAND, HandStage.BURIED)
    stage = np.concatenate([stages, np.full(len(picked_up), HandStage.PICKED_UP)])
    declarer, skat = deals.declarer[rows], deals.skat[rows]
    held = deals.hands[rows, declarer] | skat * (stage == HandStage.PICKED_UP)
    buried, said = skat * (stage == HandStage.BURIED), around(deals.said[rows], declarer)
    given = outcome_inputs(deals.game[rows], stage, held, buried, declarer, said)
    losses = []
    for part in np.array_split(rng.permutation(len(rows)), max(1, len(rows) // 700)):
        loss = cross_entropy(net(given[part]), torch.from_numpy(outcomes[rows[part]]))
        net.learn(loss, 0.0004 + 0.012 * pace)
        losses.append(loss.item())
    return float(np.mean(losses))


def _leads(deals: Deals, outcomes: Array) -> Array:
    """The tournament points that each declarer has gained over each defender."""
    twelve = deals.hands[np.arange(len(outcomes)), deals.declarer] | deals.skat
    return worth(np.eye(OUTCOMES)[outcomes], deals.game, twelve, deals.said.max(axis=1), hand=False)


def _learn_passing(
    net: Net, auctions: Auctions, leads: Array, is_natural: Array, pace: float
) -> float:
    rows = np.flatnonzero(is_natural[auctions.pass_deal])
    # A defender loses half of the declarer's lead, since the other defender stays level.
    target = -leads[auctions.pass_deal[rows]].clip(-500) / 2 / PASSING_UNIT
    loss = mse_loss(net(auctions.passes[rows])[:, 0], torch.from_numpy(target.astype(np.float32)))
    net.learn(loss, 0.001 + 0.02 * pace)
    return loss.item()
