// Runs chats when its parent asks, and reports what they cost and what they did.
import { profile } from "./profile.js";

const [entry, baseURL, partials] = process.argv.slice(2);
let done;

const chat = (await import(`./${entry}`)).default({
  baseURL,
  partials,
  run(args) {
    done.calls++;
    done.size = args.customer.length + args.tags.length;
    return { orders: [{ id: 1, status: args.status }] };
  },
  onPartial(value) {
    done.partials++;
    done.partialSize = (value?.customer?.length ?? 0) + (value?.tags?.length ?? 0);
  },
});

process.on("message", async ({ chats, profiled }) => {
  done = { calls: 0, partials: 0 };
  const work = async () => {
    for (let left = chats; left > 0; left--) done.answer = await chat();
  };
  const before = process.cpuUsage();
  const shares = await (profiled ? profile(work) : work());
  const { user, system } = process.cpuUsage(before);
  process.send({ ...done, shares, cpu: (user + system) / 1000 });
});
process.send("ready");
