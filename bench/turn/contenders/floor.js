// The floor: tools serialised once, and no checks or handling of faults.
import { messages as question } from "./question.js";

const text = (description) => ({ type: "string", description });
const closed = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const parameters = closed({
  customer: text("the customer's name"),
  status: { ...text("which orders to list"), enum: ["open", "paid", "sent"] },
  limit: { type: "integer", minimum: 1, description: "the most orders to return" },
  tags: { type: "array", items: text() },
  place: closed({ city: text(), zip: text() }),
});

async function readStream(response) {
  const message = { role: "assistant", content: "" };
  for (const [, data] of (await response.text()).matchAll(/^data: (\{.*)/gm)) {
    const { content = "", tool_calls: calls } = JSON.parse(data).choices[0]?.delta ?? {};
    message.content += content;
    if (calls?.[0].id) message.tool_calls = calls;
    else if (calls) message.tool_calls[0].function.arguments += calls[0].function.arguments;
  }
  return message;
}

export function bareLoop({ run, tools: count }, send, stream) {
  const tools = JSON.stringify(
    Array.from({ length: count }, (_, index) => ({
      type: "function",
      function: { name: `find${index}`, description: `Finds the orders of a customer in shop ${index}.`, parameters },
    })),
  );
  return async () => {
    for (const messages = [...question]; ; ) {
      const body = `{"model":"m","stream":${stream},"messages":${JSON.stringify(messages)},"tools":${tools}}`;
      const response = await send(body);
      const message = stream ? await readStream(response) : (await response.json()).choices[0].message;
      if (!message.tool_calls) return message.content;
      const [{ id, function: called }] = message.tool_calls;
      messages.push(message, {
        role: "tool",
        tool_call_id: id,
        content: JSON.stringify(run(JSON.parse(called.arguments))),
      });
    }
  };
}
