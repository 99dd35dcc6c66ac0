"""Work on shards of a corpus: pure functions, cached by content, run anywhere and merged in a fixed order."""

from ontoenrich.cores import cores as cores
from ontoenrich.shards.cluster import Scheduler as Scheduler
from ontoenrich.shards.mapping import computing_on as computing_on
from ontoenrich.shards.mapping import results as results
from ontoenrich.shards.mapping import while_waiting as while_waiting
from ontoenrich.shards.tasks import Task as Task
